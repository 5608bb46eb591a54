resource "cloudru_evolution_spark_spark" "test" {
  name                  = "Analytics"
  description           = " to be removed "
  project_id            = "project"
  cluster_id            = "cluster"
  log_group_id          = "logs"
  enabled_external_host = false
  compute_configuration = { flavor_id = "small", min_nodes = 1, max_nodes = 2 }
  network_configuration = { subnet_id = "subnet", zone_id = "zone" }
  user                  = { username = "admin", password_secret_id = "secret-id" }

  timeouts {
    create = "5m"
  }
}

resource "cloudru_evolution_spark_spark_connect" "test" {
  spark_id   = cloudru_evolution_spark_spark.test.id
  base_image = { id = "image" }
  server     = { cores = 1, memory = "1G" }
  executor   = { count = 1, cores = 1, memory = "1G" }
}

resource "cloudru_evolution_spark_spark_job" "test" {
  spark_id            = cloudru_evolution_spark_spark.test.id
  name                = "Report"
  job_type            = "JOB_TYPE_PYTHON"
  wait_for_completion = true
  base_image_request  = { base_image_id = "image" }
  python              = { main_app_file = "s3a://jobs/a.py", args = ["b", "a"], files = [], env = { Mixed_Case = "x" } }
  driver              = { cores = 1, memory = "1G", gpus = 0 }
  executor            = { count = 1, cores = 1, memory = "1G" }
}
