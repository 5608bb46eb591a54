action "cloudru_evolution_cluster_cluster_stop" "example" {
  config {
    id = cloudru_evolution_cluster_cluster.example.id
  }
}

resource "cloudru_evolution_cluster_cluster" "example" {
  name               = "analytics"
  project_id         = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"
  service_account_id = "52a8d7f0-96c3-4e1b-8b47-d03f6e9a2c15"

  network_configuration = {
    subnet_id = "a3d61f84-c05e-4b29-97a1-6e8b2f4c7d50"
    vpc_id    = "e1f5b3c7-2a90-4d64-b8e2-47c6a0d9f813"
    zone_ids  = ["71c3e5a9-4d08-4b62-95f7-a20e6b8d3c01"]
  }
}
