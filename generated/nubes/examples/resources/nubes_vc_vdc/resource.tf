resource "nubes_vc_vdc" "example" {
  resource_name    = "production"
  organization_uid = nubes_vc_org.example.id # or the organisation's name
  network_provider = "msk1"
  provider_vdc     = "Intel Cascade Lake 3.1"
  cpu_allocated    = 16
  mem_allocated    = 64
  storage_config   = jsonencode([{ name = "SSD SDS", size = 500 }])
}
