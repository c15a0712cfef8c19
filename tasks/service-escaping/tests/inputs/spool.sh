# Prints the banner and the slips in the spool folder $1, and adds a slip.
cd "$1" && cat banner || exit
printf '\0'
cat slips
echo slip >> slips
