#!/bin/sh
set -e
apt-get update
apt-get install -y python3
chmod +x /autograder/source/battleship
