# Completion for fish. cbcc itself lists its options; anything else is a file.
complete --command cbcc --condition 'string match --quiet -- "-*" (commandline --current-token)' \
    --arguments '(cbcc --completion=(commandline --current-token) 2>/dev/null)'
