resource "nubes_s3" "backups" {
  resource_name  = "backups"
  resource_realm = "s3.msk-1.ngcloud.ru"
  display_name   = "backups"
}

resource "nubes_postgres" "example" {
  resource_name = "main-db"

  startup_configuration   = { resource_realm = "k8s-4-ext-nubes-ru" }
  cluster_configuration   = { cpu = 1000, memory = 2048, disk = 20, replicas = 3 }
  postgres_configuration  = { version = "17" }
  autoscale_configuration = { enabled = false }

  access_configuration = {
    master_ip_space    = "internet-ipv4-v1"
    master_access_list = jsonencode(["203.0.113.0/24"]) # an empty list admits everyone
    slave_ip_space     = "no-needed"
  }

  backup_configuration = {
    s3_uid = nubes_s3.backups.id # or the storage's name
    retain = 14
  }
}
