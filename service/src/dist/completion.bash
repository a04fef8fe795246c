# Completion of gisel's commands and flags, for bash, and for zsh after bashcompinit. It reads gisel's own help.
_gisel() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  if [ "$COMP_CWORD" = 1 ]; then
    choices=$("${COMP_WORDS[0]}" --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p')
  elif [[ ${COMP_LINE:0:COMP_POINT} =~ -as-llvm=([a-z0-9,-]*)$ ]]; then
    word=${BASH_REMATCH[1]}
    choices=$("${COMP_WORDS[0]}" corrections | sed -n "s/^\([a-z0-9-]*\) .*/${word%"${word##*,}"}\1/p")
  elif [[ ${COMP_LINE:0:COMP_POINT} =~ -(run-pass|(start|stop)-(before|after))[=\ ]([a-z,-]*)$ ]]; then
    word=${BASH_REMATCH[4]}
    choices=$("${COMP_WORDS[0]}" llc --help | sed -n 's/^Passes: //p' | tr -s ', ' '\n' | sed "s/^/${word%"${word##*,}"}/")
  elif [[ ${COMP_LINE:0:COMP_POINT} =~ \ --?llvm[=\ ]([0-9]*)$ ]]; then
    word=${BASH_REMATCH[1]}
    choices=$("${COMP_WORDS[0]}" llc --help | sed -n 's/^  -llvm=\([0-9|]*\) .*/\1/p' | tr '|' '\n')
  elif [ "$COMP_CWORD" = 2 ] && [ "${COMP_WORDS[1]}" = daemon ]; then
    choices='start stop status'
  elif [ "${word#-}" != "$word" ]; then
    local help
    help=$("${COMP_WORDS[0]}" "${COMP_WORDS[1]}" --help 2>/dev/null)
    case $help in *"gisel llc"*) help=$help$'\n'$("${COMP_WORDS[0]}" llc --help) ;; esac
    choices=$(printf '%s\n' "$help" | sed -n 's/^  *\(--\{0,1\}[A-Za-z][A-Za-z0-9-]*\).*/\1/p')
    # Every flag also takes two dashes.
    case $word in --*) choices=$(printf '%s\n' "$choices" | sed 's/^-\([^-]\)/--\1/' | sort -u) ;; esac
  fi
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _gisel gisel
