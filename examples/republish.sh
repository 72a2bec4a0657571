#!/bin/sh
# Follows a shared sheet and writes the site: republish.sh FOLDER ADDRESS
set -eu
cd "$1"
# Not through a pipe: a download that broke off would look like a sheet with rows deleted.
curl --fail --silent --show-error --location --output sheet.csv "$2"
ledger import sheet.csv --source club --yes
ledger site public
