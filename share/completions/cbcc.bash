# Completion for bash. cbcc itself lists its options; anything else is a file.
_cbcc() {
  local word=${COMP_WORDS[COMP_CWORD]}
  COMPREPLY=()
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <("$1" --completion="$word" 2>/dev/null)
    [[ ${COMPREPLY[0]} == *[=,] ]] && compopt -o nospace 2>/dev/null
  fi
  return 0
}
complete -o default -F _cbcc cbcc
