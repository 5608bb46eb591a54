terraform {
  required_providers {
    cloudru = {
      source = "registry.terraform.io/tfsmith/cloudru"
    }
  }
}

variable "endpoint" {
  description = "The emulator's address. It has no default, so that the demo cannot reach the real cloud."
  type        = string
}

provider "cloudru" {
  auth_key_id = "emulator-key-id"
  auth_secret = "emulator-secret"

  endpoints = {
    iam_endpoint     = var.endpoint
    spark_endpoint   = var.endpoint
    compute_endpoint = var.endpoint
  }
}

locals {
  project_id = "demo-project"
  subnet_id  = "demo-subnet"
  zone_id    = data.cloudru_evolution_compute_zone_collection.first.zones[0].id
}

data "cloudru_evolution_compute_zone_collection" "first" {
  project_id = local.project_id
  filter     = "name=ru.AZ-1"
}

data "cloudru_evolution_spark_flavor_collection" "all" {
  project_id = local.project_id
}

data "cloudru_evolution_spark_version_collection" "all" {
  project_id = local.project_id
}

data "cloudru_evolution_spark_base_image_collection" "all" {
  project_id = local.project_id
}

resource "cloudru_evolution_cluster_cluster" "platform" {
  name               = "platform"
  project_id         = local.project_id
  service_account_id = "demo-account"

  network_configuration = {
    zone_ids  = [local.zone_id]
    vpc_id    = "demo-vpc"
    subnet_id = local.subnet_id
  }
}

resource "cloudru_evolution_spark_spark" "analytics" {
  name                  = "analytics"
  project_id            = local.project_id
  cluster_id            = cloudru_evolution_cluster_cluster.platform.id
  log_group_id          = "demo-logs"
  version_id            = data.cloudru_evolution_spark_version_collection.all.spark_versions[0].version_id
  enabled_external_host = true

  compute_configuration = {
    flavor_id = data.cloudru_evolution_spark_flavor_collection.all.flavors[0].id
    min_nodes = 1
    max_nodes = 3
  }

  network_configuration = {
    subnet_id = local.subnet_id
    zone_id   = local.zone_id
  }

  user = {
    username           = "admin"
    password_secret_id = "demo-secret"
  }

  timeouts {
    create = "5m"
  }
}

resource "cloudru_evolution_spark_spark_connect" "notebooks" {
  spark_id   = cloudru_evolution_spark_spark.analytics.id
  base_image = { id = data.cloudru_evolution_spark_base_image_collection.all.base_images[0].id }
  server     = { cores = 1, memory = "1g" }
  executor   = { count = 2, cores = 1, memory = "1g" }
}

resource "cloudru_evolution_spark_spark_job" "report" {
  spark_id            = cloudru_evolution_spark_spark.analytics.id
  name                = "report"
  job_type            = "JOB_TYPE_PYTHON"
  wait_for_completion = true
  base_image_request  = { base_image_id = data.cloudru_evolution_spark_base_image_collection.all.base_images[0].id }
  python              = { main_app_file = "s3a://jobs/report.py", args = ["--day", "monday"] }
  driver              = { cores = 1, memory = "1g" }
  executor            = { count = 2, cores = 1, memory = "1g" }
}

output "history_server_url" {
  value = cloudru_evolution_spark_spark.analytics.history_server_url
}

output "connect_url" {
  value = cloudru_evolution_spark_spark_connect.notebooks.internal_connect_url
}

output "job_status" {
  value = cloudru_evolution_spark_spark_job.report.status
}
