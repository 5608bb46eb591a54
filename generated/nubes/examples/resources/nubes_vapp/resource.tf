resource "nubes_vapp" "example" {
  resource_name = "shop"
  vapp_name     = "shop-prod"
  vdc_uid       = nubes_vc_vdc.example.id # each takes a name too
  nsxt_uid      = nubes_vc_nsxt.example.id
}
