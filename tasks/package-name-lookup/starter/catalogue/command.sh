#!/bin/sh
case " @flags@ " in
  *" $1 "*) echo "@command@ $*" ;;
  *) echo "@command@: unknown option $1" >&2; exit 2 ;;
esac
