"""The asset graph, one folder for each feature. Only a folder's `asset.py` imports Dagster."""
