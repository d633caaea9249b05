# bash completion for carom(1)
_carom() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words files=
    local command=
    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
    # Bash makes three words of --glyphs=br.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current == = ]] && current=
    case $previous in
    --output | --share) words= ;;
    --glyphs) words='auto ascii blocks braille solid' ;;
    --color) words='auto always never' ;;
    --table) words='states totals impacts' ;;
    --fps | --bandwidth | --history | --until | --every | --at | --size | --max-impacts | --set | \
        --measure | --digits | --when)
        compopt +o default 2>/dev/null
        words=
        ;;
    *)
        if [[ $current == -* ]]; then
            local play='--paused --glyphs --color --fps --bandwidth --mouse --kiosk --history'
            local reach='--set --when --max-impacts' picture='--glyphs --size --output'
            case $command in
            list) words= ;;
            check) words=--set ;;
            show) words="$reach --at" ;;
            run) words="$reach --until --every --table --measure --digits" ;;
            draw) words="$reach $picture --at" ;;
            record) words="$reach $picture --until --fps" ;;
            watch) words=$play ;;
            *) words="$play --set --share" ;;
            esac
            words+=' --help --version'
        elif [[ $command == watch || $command == list ]]; then
            words=
        else
            words=$(carom list 2>/dev/null | cut -d ' ' -f 1)
            files=yes
            ((COMP_CWORD == 1)) && words+=' list show check run draw record watch'
        fi
        ;;
    esac
    local IFS=$' \t\n' word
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
