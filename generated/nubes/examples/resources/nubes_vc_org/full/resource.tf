resource "nubes_vc_org" "example" {
  organization_type = "iaas"
  resource_name     = "example"
  resource_realm    = "ngcloud.ru"
}
