installBin() { install -Dm755 -t "${!outputBin}/bin" "$@"; }

installManPage() {
  local page section
  for page in "$@"; do
    section=${page%.gz}
    install -Dm644 "$page" "${!outputMan}/share/man/man${section##*.}/$(stripHash "$page")"
  done
}

installShellCompletion() {
  local shell= command= name= file target
  while [ $# -gt 0 ]; do
    case $1 in
      --bash | --fish | --zsh) shell=${1#--} ;;
      --cmd) command=$2; shift ;;
      --name) name=$2; shift ;;
      *)
        file=$(stripHash "$1")
        case ${shell:-${file##*.}} in
          bash) target=bash-completion/completions/${name:-${command:-${file%.bash}}.bash} ;;
          fish) target=fish/vendor_completions.d/${name:-${command:-${file%.fish}}.fish} ;;
          zsh) file=${file#_} target=zsh/site-functions/${name:-_${command:-${file%.zsh}}} ;;
          *) echo "installShellCompletion: cannot tell which shell $1 is for" >&2; return 1 ;;
        esac
        install -Dm644 "$1" "${!outputBin}/share/$target"
        name=
        ;;
    esac
    shift
  done
}
