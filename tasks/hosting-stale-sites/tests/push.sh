git init --quiet --initial-branch=main &&
  git add . &&
  git -c user.name=office -c user.email=office@example.org commit --quiet --message 'A new page' &&
  git push --quiet coop::office/site main
