autocmd BufNewFile,BufRead *.cbc setfiletype cbc
