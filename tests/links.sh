#!/bin/sh
# Fails if a Markdown file under the folder $1 links to a file, or shows a picture, that is not there.
set -eu
cd "$1"
[ -f README.md ] || { echo "$1 has no README.md" && exit 1; }
dead=$(find . -name '*.md' | while read -r page; do
    # Code is left out, since a[i](x) there is no link.
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed '/^```/,/^```/d; s/`[^`]*`//g' "$page" | grep -oE '\]\([^)#]+|(src|href)="[^"#]+' |
        sed -E 's/^(\]\(|[a-z]+=")//; /^[a-z]+:/d' | while read -r target; do
        [ -e "${page%/*}/$target" ] || echo "$page links to $target, which cmake/install.cmake does not install"
    done
done)
[ -z "$dead" ] || { echo "$dead" && exit 1; }
