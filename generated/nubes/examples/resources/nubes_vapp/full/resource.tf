resource "nubes_vc_org" "example" {
  resource_name = "example"
}

resource "nubes_vc_vdc" "example" {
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

resource "nubes_vc_nsxt" "example" {
  ip_space_name = "no-needed"
  resource_name = "example"
  vdc_uid       = nubes_vc_vdc.example.id

  routed_net_configuration = {
    ip_addr_pool = "10.10.102.0/24"
  }
}

resource "nubes_vapp" "example" {
  nsxt_uid      = nubes_vc_nsxt.example.id
  resource_name = "example"
  vapp_name     = "shop-prod"
  vdc_uid       = nubes_vc_vdc.example.id
}
