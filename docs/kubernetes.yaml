# The part of a dagster.yaml that gives each run a pod. Dagster's Helm chart has the same settings.
run_launcher:
  module: dagster_k8s.launcher
  class: K8sRunLauncher
  config:
    job_image: registry.example.com/checkup:1
    service_account_name: dagster
    instance_config_map: dagster-instance
    env_vars: [MEMCHECKUP_CONFIG=/project/checkup.toml]
    env_secrets: [checkup-keys]
    volumes: [{name: exports, persistentVolumeClaim: {claimName: exports}}]
    volume_mounts: [{name: exports, mountPath: /project/exports}]
    resources: {requests: {cpu: "2", memory: 6Gi}}
run_monitoring: {enabled: true}               # notices a pod that was killed
concurrency: {runs: {max_concurrent_runs: 2}} # runs on one store take turns
compute_logs:                                 # a system's own output may hold its keys
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
