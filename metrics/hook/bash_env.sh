# Bash reads this before a job's script. A `cd` into the project leads to the same place in its frozen copy.
case ${LONGHAUL_BASH_ENV-} in "" | */python/bash_env.sh) ;; *) . "$LONGHAUL_BASH_ENV" ;; esac
[ -n "${LONGHAUL_CODE-}" ] || return 0

cd() {
  builtin cd "$@" || return
  local here tree root
  here=$(pwd -P) tree=${LONGHAUL_CODE%%$'\n'*}
  while IFS= read -r root; do
    [[ $root != "$tree" && $here/ == "$root"/* && -d $tree$here && ! $tree$here -ef $here ]] || continue
    local previous=${OLDPWD-}
    builtin cd -P "$tree$here" && OLDPWD=$previous
  done <<<"$LONGHAUL_CODE"
  return 0
}
