#!/bin/bash
# One shard of a run for each task of a job array. The arguments are krrcheck's own:
#
#   job=$(sbatch --parsable --array=1-8 shard.sbatch verify --effort thorough)
#   sbatch --dependency="afterany:$job" merge.sbatch "$job"
#
# For fuzz, give --runs and --seed. Set KRRCHECK if krrcheck is not installed in the current folder.
#
#SBATCH --job-name=krrcheck
#SBATCH --array=1-4
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=01:00:00
#SBATCH --output=krrcheck-%A_%a.log
set -eu

folder="krrcheck-$SLURM_ARRAY_JOB_ID"
index=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))
mkdir -p "$folder"

status=0
node "${KRRCHECK:-node_modules/.bin/krrcheck}" "${@:-verify}" \
  --shard "$index/$SLURM_ARRAY_TASK_COUNT" --workers "$SLURM_CPUS_PER_TASK" --json \
  >"$folder/shard-$index.json" || status=$?

# 1 and 3 come with a report, and its verdicts are for the merge to give.
if [[ -s "$folder/shard-$index.json" && $status == [13] ]]; then exit 0; fi
exit "$status"
