resource "nubes_vc_vdc" "example" {
  cpu_allocated    = 80
  cpu_guaranteed   = 0
  mem_allocated    = 200
  network_provider = "msk1"
  organization_uid = nubes_vc_org.example.id
  provider_vdc     = "Intel Cascade Lake 3.1"
  resource_name    = "example"
  suffix_name      = "prod"

  storage_config = jsonencode([{
    name = "SSD SDS"
    size = 500
  }])
}

resource "nubes_vc_org" "example" {
  resource_name = "example"
}
