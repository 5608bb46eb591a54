terraform {
  required_providers {
    nubes = {
      source = "registry.terraform.io/tfsmith/nubes"
    }
  }
}

variable "endpoint" {
  description = "The emulator's address. It has no default, so that the demo cannot reach the real cloud."
  type        = string
}

provider "nubes" {
  api_endpoint = var.endpoint
  api_token    = "emulator-token"
}

resource "nubes_s3" "storage" {
  resource_name        = "storage"
  resource_realm       = "s3.msk-1.ngcloud.ru"
  display_name         = "demo_storage"
  max_size_gb_per_user = 100
  delete_on_destroy    = true
}

resource "nubes_s3bucket" "uploads" {
  resource_name = "uploads"
  s3_user_uid   = nubes_s3.storage.resource_name
  bucket_name   = "uploads"
}

# Destroy suspends this one, and says so.
resource "nubes_nodejs" "web" {
  resource_name  = "web"
  resource_realm = "k8s-4-ext-nubes-ru"
  health_path    = "/health"
  git_revision   = "v1"

  json_env = jsonencode({
    S3_URL    = nubes_s3.storage.state_out["urlConnect"]
    S3_BUCKET = nubes_s3bucket.uploads.bucket_name
  })
}

resource "nubes_postgres" "db" {
  resource_name           = "db"
  startup_configuration   = {}
  cluster_configuration   = { memory = 1024 }
  postgres_configuration  = { version = "17" }
  autoscale_configuration = {}
  access_configuration    = { master_ip_space = "no-needed", slave_ip_space = "no-needed" }
  backup_configuration    = { s3_uid = nubes_s3.storage.resource_name }
  delete_on_destroy       = true
}

resource "nubes_gitea" "git" {
  resource_name     = "git"
  psql_uid          = nubes_postgres.db.resource_name
  delete_on_destroy = true
}

output "url" {
  value = nubes_nodejs.web.state_out["connectionUrl"]
}

output "storage_secrets" {
  value = nubes_s3.storage.vault_fields
}
