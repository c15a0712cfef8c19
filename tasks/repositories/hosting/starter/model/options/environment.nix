# The type of a job's variables.
lib:
with lib.types;
attrsOf (
  nullOr (oneOf [
    str
    int
    bool
    path
  ])
)
