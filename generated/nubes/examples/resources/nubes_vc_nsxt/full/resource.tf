resource "nubes_vc_nsxt" "example" {
  ip_space_name          = "no-needed"
  need_enable_avi        = false
  resource_name          = "example"
  vdc_type               = "vdc"
  vdc_uid                = nubes_vc_vdc.example.id
  virtual_services_count = 1

  routed_net_configuration = {
    ip_addr_pool = "10.10.102.0/24"
    main_dns     = "81.22.46.22"
    second_dns   = "185.247.187.77"
  }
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

resource "nubes_vc_org" "example" {
  resource_name = "example"
}
