resource "nubes_vc_vm_v3" "example" {
  access_ip_list  = jsonencode(["203.0.113.0/24"])
  cloud_init      = var.vc_vm_v3_cloud_init
  image_vm        = "Ubuntu_22-20G"
  ip_space_name   = "no-needed"
  resource_name   = "example"
  same_snat       = false
  user_login      = "myuser"
  user_public_key = "ssh-ed25519 AAAA... me@example.com"
  vapp_uid        = nubes_vapp.example.id
  vm_cpu          = 1
  vm_disk         = 100
  vm_name         = "web01"
  vm_ram          = 1

  access_port_list = jsonencode([{
    port = "443"
    type = "tcp"
  }])
}

resource "nubes_vapp" "example" {
  nsxt_uid      = nubes_vc_nsxt.example.id
  resource_name = "example"
  vapp_name     = "shop-prod"
  vdc_uid       = nubes_vc_vdc.example.id
}

resource "nubes_vc_nsxt" "example" {
  ip_space_name = "no-needed"
  resource_name = "example"
  vdc_uid       = nubes_vc_vdc.example.id

  routed_net_configuration = {
    ip_addr_pool = "10.10.102.0/24"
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

variable "vc_vm_v3_cloud_init" {
  type      = string
  sensitive = true
}
