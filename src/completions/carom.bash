# bash completion for carom(1)
_carom() {
    local current=${COMP_WORDS[COMP_CWORD]} words
    case ${COMP_WORDS[COMP_CWORD - 1]} in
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
            words='--paused --glyphs --color --fps --bandwidth --mouse --kiosk --history --until
                --every --table --measure --digits --when --at --size --max-impacts --set --help
                --output --share --version'
        else
            words=$(carom list 2>/dev/null | cut -d ' ' -f 1)
            ((COMP_CWORD == 1)) && words+=' list show check run draw record watch'
        fi
        ;;
    esac
    local IFS=$' \t\n' word
    COMPREPLY=()
    for word in $words; do
        [[ $word == "$current"* ]] && COMPREPLY+=("$word")
    done
    return 0
}
complete -o default -F _carom carom
