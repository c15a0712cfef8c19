{ total += $2 }
END { print total + 0 " GiB in use" }
