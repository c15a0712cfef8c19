#!/bin/sh
set -e

tabcut --columns id,total orders.tab
rowcheck --strict orders.tab
pqf --newer orders.tab
seal --detached orders.tab
ferry --resume orders.tab archive.example.org
chime-send --channel exports
echo "export finished"
