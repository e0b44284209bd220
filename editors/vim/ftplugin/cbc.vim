runtime! ftplugin/c.vim
