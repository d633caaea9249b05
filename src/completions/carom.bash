# bash completion for carom(1)
_carom() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=play words='' files='' word
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        case $command:$word in
        play:list | play:show | play:check | play:run | play:draw | play:record | play:watch)
            command=$word
            ;;
        esac
    done
    # Bash makes three words of --glyphs=br.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current == = ]] && current=
    case $previous in
    --share | --output | --answers | --data) ;;
    --glyphs) words='auto ascii blocks braille solid fine' ;;
    --color) words='auto always never' ;;
    --table) words='states totals impacts residuals' ;;
    --fps | --bandwidth | --history | --until | --every | --measure | --digits | --when | \
        --at | --size | --max-impacts | --set | --solve | --goal | --sweep | --points | \
        --step | --panel | --fit)
        compopt +o default 2>/dev/null
        ;;
    *)
        if [[ $current == -* ]]; then
            case $command in
            play) words='--paused --glyphs --color --fps --bandwidth --mouse --kiosk --history
                --share --set --play --answers --shared-account --clicker --step --data
                --decimal-comma' ;;
            list) words='' ;;
            show) words='--when --at --max-impacts --set --solve --goal --step --data --fit' ;;
            check) words='--set --data' ;;
            run) words='--until --every --table --measure --digits --when --max-impacts --set
                --solve --goal --sweep --points --decimal-comma --data --fit' ;;
            draw) words='--glyphs --when --at --size --output --max-impacts --set --solve --goal
                --step --panel --data --fit' ;;
            record) words='--glyphs --fps --until --when --size --output --max-impacts --set
                --data' ;;
            watch) words='--paused --glyphs --color --fps --bandwidth --mouse --kiosk --history
                --answers' ;;
            esac
            words+=' --help --version'
        elif [[ $command != watch && $command != list ]]; then
            words=$(carom list 2>/dev/null | cut -d ' ' -f 1)
            files=yes
            [[ $command == play ]] && words+=' list show check run draw record watch'
        fi
        ;;
    esac
    local IFS=$' \t\n'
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
