# bash completion for carom(1). It learns the options from --help, where the command - means playing.
_carom() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local IFS=$' \t\n' commands='list show check run draw record watch'
    local command=- words='' files='' word help value
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $command == - && " $commands " == *" $word "* ]] && command=$word
    done
    # Bash makes three words of --glyphs=br.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current == = ]] && current=
    help=$(carom "$command" --help 2>/dev/null)
    [[ $previous == --* && $help =~ $'\n  '"$previous "([^[:space:]]+) ]] && value=${BASH_REMATCH[1]}

    if [[ $value == *'|'* ]]; then
        words=${value//|/ }
    elif [[ $value ]]; then
        [[ $value == FILE || $value == DIR ]] || compopt +o default 2>/dev/null
    elif [[ $current == -* ]]; then
        words=$(grep -o '^  --[^ ]*' <<<"$help")
    elif [[ $command != watch && $command != list ]]; then
        words=$(carom list 2>/dev/null | cut -d ' ' -f 1)
        files=yes
        [[ $command == - ]] && words+=" $commands"
    fi
    COMPREPLY=()
    for word in $words; do
        [[ $word == "$current"* ]] && COMPREPLY+=("$word")
    done
    if [[ $files ]]; then
        compopt -o filenames 2>/dev/null
        while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$current")
    fi
    return 0
}
complete -o default -F _carom carom
