#!/bin/sh
echo "saved $1"
