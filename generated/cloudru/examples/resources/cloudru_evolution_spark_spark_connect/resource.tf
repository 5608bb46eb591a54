resource "cloudru_evolution_spark_spark_connect" "example" {
  spark_id = cloudru_evolution_spark_spark.example.id

  base_image = {
    id = "2b6a9d43-e781-45fc-9032-c84f1a6d7b01"
  }

  executor = {
    cores  = 1
    count  = 2
    memory = "1g"
  }

  server = {
    cores  = 1
    memory = "1g"
  }
}

resource "cloudru_evolution_spark_spark" "example" {
  cluster_id            = cloudru_evolution_cluster_cluster.example.id
  enabled_external_host = true
  log_group_id          = "a3f71c85-2e60-49bd-87c4-d5b09e2f6a18"
  name                  = "analytics"
  project_id            = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"

  compute_configuration = {
    flavor_id = "5c0f8e14-6b3a-4c97-82d5-f19e7a4b0c01"
    max_nodes = 3
    min_nodes = 1
  }

  network_configuration = {
    subnet_id = "4e8b0d62-f953-41a7-bc16-38a7e2c5d90f"
    zone_id   = "71c3e5a9-4d08-4b62-95f7-a20e6b8d3c01"
  }

  user = {
    password_secret_id = "d1a5c7e3-6f42-4098-93bb-7c2e4f81a560"
    username           = "admin"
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
