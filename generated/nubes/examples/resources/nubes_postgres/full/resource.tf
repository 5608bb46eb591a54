resource "nubes_postgres" "example" {
  delete_s3_bucket = false
  resource_name    = "example"

  access_configuration = {
    master_access_list = jsonencode(["203.0.113.0/24"])
    master_ip_space    = "no-needed"
    slave_access_list  = jsonencode(["203.0.113.0/24"])
    slave_ip_space     = "no-needed"
  }

  autoscale_configuration = {
    enabled  = false
    percent  = 10
    quota    = 100
    schedule = 0
  }

  backup_configuration = {
    increment_count = 0
    retain          = 7
    s3_uid          = nubes_s3.example.id
    schedule        = "0 0 * * *"
  }

  cluster_configuration = {
    cpu      = 500
    disk     = 20
    memory   = 512
    replicas = 1
  }

  mtls_configuration = {
    cert_ca         = "LS0tLS1CRUdJTi4uLg=="
    cert_server     = var.postgres_mtls_configuration_cert_server
    duration_ca     = 175200
    duration_server = 43800
    refresh_cert    = true
    type            = "manual"
  }

  postgres_conf = {
    log_connections    = "off"
    log_disconnections = "off"
    max_connections    = 100
  }

  postgres_configuration = {
    pooler_master = false
    pooler_slave  = false
    ssl_required  = true
    version       = "17"
  }

  startup_configuration = {
    resource_realm = "k8s-4-ext-nubes-ru"
  }
}

resource "nubes_s3" "example" {
  display_name   = "team_storage"
  resource_name  = "example"
  resource_realm = "s3.msk-1.ngcloud.ru"
}

variable "postgres_mtls_configuration_cert_server" {
  type      = string
  sensitive = true
}
