resource "nubes_vc_nsxt" "example" {
  resource_name = "gateway"
  vdc_uid       = nubes_vc_vdc.example.id # or the vDC's name

  routed_net_configuration = {
    ip_addr_pool = "10.10.20.0/24"
  }

  # An Edge cannot be suspended, and cannot be deleted while a suspended vApp uses it.
  keep_on_destroy = true
}
