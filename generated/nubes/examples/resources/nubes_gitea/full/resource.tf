resource "nubes_gitea" "example" {
  domain             = "gitea-1"
  psql_uid           = nubes_postgres.example.id
  resource_cpu       = 500
  resource_disk      = 1
  resource_instances = 1
  resource_memory    = 512
  resource_name      = "example"

  ingress_extra_annotations = jsonencode({
    "nginx.ingress.kubernetes.io/proxy-body-size" = "100m"
  })

  ini_server_params = jsonencode({
    LANDING_PAGE = "login"
  })
}

resource "nubes_postgres" "example" {
  resource_name = "example"

  access_configuration = {
    master_access_list = jsonencode(["203.0.113.0/24"])
    master_ip_space    = "no-needed"
    slave_access_list  = jsonencode(["203.0.113.0/24"])
    slave_ip_space     = "no-needed"
  }

  autoscale_configuration = {
    enabled = false
  }

  backup_configuration = {
    s3_uid = nubes_s3.example.id
  }

  cluster_configuration = {
    disk = 20
  }

  mtls_configuration = {
    cert_ca     = "LS0tLS1CRUdJTi4uLg=="
    cert_server = var.postgres_mtls_configuration_cert_server
    type        = "manual"
  }

  postgres_configuration = {
    pooler_master = false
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
