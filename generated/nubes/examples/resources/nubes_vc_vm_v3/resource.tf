variable "ssh_public_key" {
  description = "The contents of a file such as ~/.ssh/id_ed25519.pub."
  type        = string
}

resource "nubes_vc_vm_v3" "example" {
  resource_name   = "shop-web"
  vapp_uid        = nubes_vapp.example.id # or the vApp's name
  vm_name         = "shop-web"
  vm_cpu          = 2
  vm_ram          = 4
  image_vm        = "Ubuntu_22-20G"
  user_login      = "deploy"
  user_public_key = var.ssh_public_key

  # For an external address, name an IP space in which the organisation has a quota.
  ip_space_name    = "no-needed"
  access_ip_list   = jsonencode(["203.0.113.0/24"])
  access_port_list = jsonencode([{ port = "443", type = "tcp" }])
}
