resource "nubes_s3bucket" "example" {
  bucket_name   = "logs"
  resource_name = "example"
  s3_user_uid   = "storage"
}
