#!/bin/bash
# Joins the shards that shard.sbatch wrote, and exits with the run's code. The first argument is the array's job id,
# and any others go to krrcheck merge.
#
#SBATCH --job-name=krrcheck-merge
#SBATCH --mem=1G
#SBATCH --time=00:10:00
#SBATCH --output=krrcheck-merge-%j.log
set -eu

folder="krrcheck-${1:?give the id of the job array}"
shift
node "${KRRCHECK:-node_modules/.bin/krrcheck}" merge "$folder"/shard-*.json \
  --junit "$folder/report.xml" --html "$folder/report.html" --json "$@" >"$folder/report.json"
