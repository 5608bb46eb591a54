resource "nubes_s3" "example" {
  display_name   = "team_storage"
  resource_name  = "example"
  resource_realm = "s3.msk-1.ngcloud.ru"
}
