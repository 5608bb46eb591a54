resource "cloudru_evolution_spark_spark_connect" "example" {
  spark_id = "3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3"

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
