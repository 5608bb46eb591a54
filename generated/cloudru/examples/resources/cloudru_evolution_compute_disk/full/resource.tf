resource "cloudru_evolution_compute_disk" "example" {
  bootable    = true
  description = "Managed by Terraform"
  encrypted   = false
  name        = "data"
  project_id  = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"
  readonly    = false
  shared      = false
  size        = 10

  disk_type = {
    id = "a859e3dc-6b14-42a8-9bcc-890fde0ba6d0"
  }

  image = {
    id = "0198c3f2-7d41-7b5e-9a60-3e8f1c2d4b01"
  }

  zone = {
    id = "71c3e5a9-4d08-4b62-95f7-a20e6b8d3c01"
  }
}
