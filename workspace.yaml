# For `dagster dev`. Set MEMCHECKUP_CONFIG to a project's checkup.toml.
load_from:
  - python_module:
      module_name: memcheckup.pipelines.definitions
      location_name: memcheckup
