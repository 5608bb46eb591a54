# This project's own description of the vendor's published API; it is not the vendor's file.
# It keeps the vendor's names, flags and flaws (no server, no security scheme, an `id` that is
# not read-only), so that the vendor's file can replace it. Corrections belong in mapping.yaml.
openapi: '3.0.3'
info:
  title: Cloud.ru Managed Spark
  description: Runs Apache Spark instances, jobs and Spark Connect servers on Cloud.ru Evolution.
  version: '1.0'
paths:
  /v1/sparkBaseImages:
    get:
      tags:
        - BaseImageService
      summary: List base images
      description: Returns the images that jobs and Spark Connect servers can run.
      operationId: BaseImageService_List
      parameters:
        - name: projectId
          in: query
          description: ID of the project.
          required: true
          schema:
            type: string
            example: b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574
        - name: pageSize
          in: query
          description: Most items to return. 1000 if left out.
          schema:
            type: integer
            format: int64
            example: 100
        - name: pageToken
          in: query
          description: The `nextPageToken` of the previous page.
          schema:
            type: string
        - name: filter
          in: query
          description: Condition that items must meet, in the form `name=<value>`.
          schema:
            type: string
            example: name=spark-3.5
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ListBaseImagesResponse'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparkFlavors:
    get:
      tags:
        - FlavorService
      summary: List flavors
      description: Returns the sizes that worker nodes come in.
      operationId: FlavorService_List
      parameters:
        - name: projectId
          in: query
          description: ID of the project.
          required: true
          schema:
            type: string
            example: b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574
        - name: pageSize
          in: query
          description: Most items to return. 1000 if left out.
          schema:
            type: integer
            format: int64
            example: 100
        - name: pageToken
          in: query
          description: The `nextPageToken` of the previous page.
          schema:
            type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ListFlavorsResponse'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparkVersions:
    get:
      tags:
        - SparkVersionService
      summary: List Spark versions
      description: Returns the Spark versions that an instance can run.
      operationId: SparkVersionService_List
      parameters:
        - name: projectId
          in: query
          description: ID of the project.
          required: true
          schema:
            type: string
            example: b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ListSparkVersionsResponse'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks:
    get:
      tags:
        - SparkService
      summary: List instances
      description: Returns the instances in a Data Platform cluster.
      operationId: SparkService_List
      parameters:
        - name: clusterId
          in: query
          description: ID of the Data Platform cluster.
          required: true
          schema:
            type: string
            example: '0d94e6b2-31c7-4a85-bf20-7e5a9c41d368'
        - name: projectId
          in: query
          description: ID of the project.
          required: true
          schema:
            type: string
            example: b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574
        - name: pageSize
          in: query
          description: Most items to return. 1000 if left out.
          schema:
            type: integer
            format: int64
            example: 100
        - name: pageToken
          in: query
          description: The `nextPageToken` of the previous page.
          schema:
            type: string
        - name: filter
          in: query
          description: Condition that items must meet, in the form `name=<value>`.
          schema:
            type: string
            example: name=analytics
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ListSparksResponse'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
    post:
      tags:
        - SparkService
      summary: Create an instance
      description: Creates a Managed Spark instance in a Data Platform cluster.
      operationId: SparkService_Create
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.CreateSparkRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.operation.Operation'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}:
    get:
      tags:
        - SparkService
      summary: Get an instance
      description: Returns one instance.
      operationId: SparkService_Get
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.Spark'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
    put:
      tags:
        - SparkService
      summary: Update an instance
      description: Changes the settings of an instance.
      operationId: SparkService_Update
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.UpdateSparkRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.operation.Operation'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
    delete:
      tags:
        - SparkService
      summary: Delete an instance
      description: Deletes an instance.
      operationId: SparkService_Delete
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.operation.Operation'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}:stop:
    post:
      tags:
        - SparkService
      summary: Stop an instance
      description: Stops an instance and keeps its settings.
      operationId: SparkService_Stop
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.operation.Operation'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}:resume:
    post:
      tags:
        - SparkService
      summary: Resume an instance
      description: Starts a stopped instance again.
      operationId: SparkService_Resume
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.operation.Operation'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}/operations:
    get:
      tags:
        - SparkService
      summary: List an instance's operations
      description: Returns the operations on an instance.
      operationId: SparkService_ListOperations
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        - name: pageSize
          in: query
          description: Most items to return. 1000 if left out.
          schema:
            type: integer
            format: int64
            example: 100
        - name: pageToken
          in: query
          description: The `nextPageToken` of the previous page.
          schema:
            type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ListSparkOperationsResponse'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}/jobs:
    get:
      tags:
        - SparkJobService
      summary: List jobs
      description: Returns the jobs of an instance.
      operationId: SparkJobService_List
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        - name: pageSize
          in: query
          description: Most items to return. 1000 if left out.
          schema:
            type: integer
            format: int64
            example: 100
        - name: pageToken
          in: query
          description: The `nextPageToken` of the previous page.
          schema:
            type: string
        - name: filter
          in: query
          description: Condition that items must meet, in the form `name=<value>`.
          schema:
            type: string
            example: name=daily-report
        - name: orderBy
          in: query
          description: 'Sort order: `created_at` or `updated_at`, optionally followed by a space and `asc` or `desc`.'
          schema:
            type: string
            example: created_at desc
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ListSparkJobsResponse'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
    post:
      tags:
        - SparkJobService
      summary: Create a job
      description: Creates a job and starts it.
      operationId: SparkJobService_Create
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.CreateSparkJobRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.operation.Operation'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}/jobs/{sparkJobId}:
    get:
      tags:
        - SparkJobService
      summary: Get a job
      description: Returns one job.
      operationId: SparkJobService_Get
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        - name: sparkJobId
          in: path
          description: ID of the job.
          required: true
          schema:
            type: string
            example: '8a1d5f37-c2e9-4b06-8d73-41f0b6e29c5a'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.SparkJob'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}/jobs/{sparkJobId}:cancel:
    post:
      tags:
        - SparkJobService
      summary: Cancel a job
      description: Cancels a job.
      operationId: SparkJobService_Cancel
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        - name: sparkJobId
          in: path
          description: ID of the job.
          required: true
          schema:
            type: string
            example: '8a1d5f37-c2e9-4b06-8d73-41f0b6e29c5a'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.operation.Operation'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}/jobs:batch-cancel:
    post:
      tags:
        - SparkJobService
      summary: Cancel several jobs
      description: Cancels several jobs of one instance.
      operationId: SparkJobService_BatchCancel
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.BatchCancelSparkJobRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.BatchCancelSparkJobResponse'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}/jobs/{sparkJobId}/operations:
    get:
      tags:
        - SparkJobService
      summary: List a job's operations
      description: Returns the operations on a job.
      operationId: SparkJobService_ListOperations
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        - name: sparkJobId
          in: path
          description: ID of the job.
          required: true
          schema:
            type: string
            example: '8a1d5f37-c2e9-4b06-8d73-41f0b6e29c5a'
        - name: pageSize
          in: query
          description: Most items to return. 1000 if left out.
          schema:
            type: integer
            format: int64
            example: 100
        - name: pageToken
          in: query
          description: The `nextPageToken` of the previous page.
          schema:
            type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ListSparkJobOperationsResponse'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}/spark-connects:
    post:
      tags:
        - SparkConnectService
      summary: Create a Spark Connect server
      description: Creates a Spark Connect server on an instance and starts it.
      operationId: SparkConnectService_Create
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.CreateSparkConnectRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.operation.Operation'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}/spark-connects/{sparkConnectId}:
    get:
      tags:
        - SparkConnectService
      summary: Get a Spark Connect server
      description: Returns one Spark Connect server.
      operationId: SparkConnectService_Get
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        - name: sparkConnectId
          in: path
          description: ID of the Spark Connect server.
          required: true
          schema:
            type: string
            example: e5b83c70-94af-4e21-b6d8-0a7c2f95134e
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.SparkConnect'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
    delete:
      tags:
        - SparkConnectService
      summary: Delete a Spark Connect server
      description: Deletes a Spark Connect server.
      operationId: SparkConnectService_Delete
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        - name: sparkConnectId
          in: path
          description: ID of the Spark Connect server.
          required: true
          schema:
            type: string
            example: e5b83c70-94af-4e21-b6d8-0a7c2f95134e
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.operation.Operation'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
  /v1/sparks/{sparkId}/spark-connects/{sparkConnectId}/operations:
    get:
      tags:
        - SparkConnectService
      summary: List a Spark Connect server's operations
      description: Returns the operations on a Spark Connect server.
      operationId: SparkConnectService_ListOperations
      parameters:
        - name: sparkId
          in: path
          description: ID of the instance.
          required: true
          schema:
            type: string
            example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        - name: sparkConnectId
          in: path
          description: ID of the Spark Connect server.
          required: true
          schema:
            type: string
            example: e5b83c70-94af-4e21-b6d8-0a7c2f95134e
        - name: pageSize
          in: query
          description: Most items to return. 1000 if left out.
          schema:
            type: integer
            format: int64
            example: 100
        - name: pageToken
          in: query
          description: The `nextPageToken` of the previous page.
          schema:
            type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ListSparkConnectOperationsResponse'
        default:
          description: Error
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/google.rpc.Status'
components:
  schemas:
    cloudru.dataplatform.spark.v1.AvailabilityZone:
      type: object
      description: An availability zone.
      properties:
        id:
          readOnly: true
          type: string
          description: ID of the zone.
          example: '71c3e5a9-4d08-4b62-95f7-a20e6b8d3c01'
        name:
          readOnly: true
          type: string
          description: Name of the zone.
          example: ru.AZ-1
    cloudru.dataplatform.spark.v1.BaseImage:
      type: object
      description: A container image that the service maintains.
      properties:
        id:
          readOnly: true
          type: string
          description: ID of the base image.
          example: '2b6a9d43-e781-45fc-9032-c84f1a6d7b01'
        name:
          readOnly: true
          type: string
          description: Name of the base image.
          example: spark-3.5
        description:
          readOnly: true
          type: string
          description: What the image contains.
          example: Spark 3.5 with Java, Python, Scala and R
    cloudru.dataplatform.spark.v1.BaseImageRequest:
      type: object
      description: A choice of base image.
      required:
        - baseImageId
      properties:
        baseImageId:
          type: string
          description: ID of the base image.
          example: '2b6a9d43-e781-45fc-9032-c84f1a6d7b01'
    cloudru.dataplatform.spark.v1.BatchCancelSparkJobRequest:
      type: object
      description: Jobs to cancel together.
      required:
        - sparkJobIds
      properties:
        sparkJobIds:
          type: array
          items:
            type: string
          description: IDs of the jobs.
          example:
            - '8a1d5f37-c2e9-4b06-8d73-41f0b6e29c5a'
    cloudru.dataplatform.spark.v1.BatchCancelSparkJobResponse:
      type: object
      description: Result of cancelling several jobs.
      properties:
        operations:
          type: array
          items:
            $ref: '#/components/schemas/cloudru.operation.Operation'
          description: The cancel operations.
    cloudru.dataplatform.spark.v1.ComputeConfiguration:
      type: object
      description: Size and number of the worker nodes.
      required:
        - flavorId
        - minNodes
        - maxNodes
      properties:
        flavorId:
          type: string
          description: ID of the flavor of each node.
          example: '5c0f8e14-6b3a-4c97-82d5-f19e7a4b0c01'
        minNodes:
          type: integer
          format: uint32
          description: Fewest nodes that the instance scales down to.
          example: 1
        maxNodes:
          type: integer
          format: uint32
          description: Most nodes that the instance scales up to.
          example: 3
    cloudru.dataplatform.spark.v1.CreateSparkConnectRequest:
      type: object
      description: Settings of a new Spark Connect server.
      required:
        - server
        - executor
      properties:
        baseImage:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.BaseImageRequest'
          description: Base image to run.
        customImage:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.CustomImage'
          description: Image of your own to run, in place of a base image.
        configuration:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.SparkConnectConfiguration'
          description: Spark properties of the server.
        server:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.SparkConnectServerConfiguration'
          description: Resources of the server.
        executor:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.SparkConnectExecutorConfiguration'
          description: Number and resources of the executors.
    cloudru.dataplatform.spark.v1.CreateSparkJobRequest:
      type: object
      description: Settings of a new job.
      required:
        - name
        - jobType
        - driver
        - executor
      properties:
        name:
          type: string
          description: Name of the job.
          example: daily-report
        description:
          type: string
          description: Free-form note about the job.
          example: Builds the daily sales report
        jobType:
          type: string
          format: enum
          enum:
            - JOB_TYPE_JAVA
            - JOB_TYPE_PYTHON
            - JOB_TYPE_SCALA
            - JOB_TYPE_R
          description: Language of the application.
          example: JOB_TYPE_PYTHON
        baseImage:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.BaseImageRequest'
          description: Base image to run.
        customImage:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.CustomImage'
          description: Image of your own to run, in place of a base image.
        java:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.JobJavaConfiguration'
          description: The application, for a Java job.
        python:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.JobPythonConfiguration'
          description: The application, for a Python job.
        scala:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.JobScalaConfiguration'
          description: The application, for a Scala job.
        r:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.JobRConfiguration'
          description: The application, for an R job.
        driver:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.DriverConfiguration'
          description: Resources of the driver.
        executor:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ExecutorConfiguration'
          description: Number and resources of the executors.
    cloudru.dataplatform.spark.v1.CreateSparkRequest:
      type: object
      description: Settings of a new instance.
      required:
        - name
        - enabledExternalHost
        - computeConfiguration
        - clusterId
        - projectId
        - logGroupId
        - networkConfiguration
        - user
      properties:
        name:
          type: string
          description: Name of the instance.
          example: analytics
        description:
          type: string
          description: Free-form note about the instance.
          example: Nightly reports
        enabledExternalHost:
          type: boolean
          description: Whether the Spark History Server can be reached from the internet.
          example: true
        computeConfiguration:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ComputeConfiguration'
          description: Size and number of the worker nodes.
        internalS3Config:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.InternalS3Conf'
          description: Bucket in Cloud.ru Object Storage that receives the event logs.
        externalS3Config:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ExternalS3Conf'
          description: Bucket in another S3-compatible store that receives the event logs.
        clusterId:
          type: string
          description: ID of the Data Platform cluster that hosts the instance.
          example: '0d94e6b2-31c7-4a85-bf20-7e5a9c41d368'
        projectId:
          type: string
          description: ID of the project that owns the instance.
          example: b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574
        logGroupId:
          type: string
          description: ID of the log group that receives the instance's logs.
          example: a3f71c85-2e60-49bd-87c4-d5b09e2f6a18
        networkConfiguration:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.NetworkConfiguration'
          description: Where the instance sits in the network.
        user:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.User'
          description: Login for the Spark History Server.
        versionId:
          type: string
          description: ID of the Spark version to run.
          example: '9e47b2d8-0c15-4f3a-a6b9-83d1c5e7f035'
    cloudru.dataplatform.spark.v1.CustomImage:
      type: object
      description: A container image of your own.
      required:
        - customImageUri
      properties:
        customImageUri:
          type: string
          description: Reference to the image in a container registry.
          example: registry.example.com/spark/report:1.0
    cloudru.dataplatform.spark.v1.DriverConfiguration:
      type: object
      description: Resources of a job's driver.
      required:
        - cores
        - memory
      properties:
        cores:
          type: integer
          format: int32
          description: CPU cores of the driver.
          example: 1
        memory:
          type: string
          description: Memory of the driver, as a Spark size such as `512m` or `1g`.
          example: '1g'
        gpus:
          type: integer
          format: int32
          description: GPUs of the driver.
          example: 0
    cloudru.dataplatform.spark.v1.ExecutorConfiguration:
      type: object
      description: Executors of a job.
      required:
        - count
        - cores
        - memory
      properties:
        count:
          type: integer
          format: int32
          description: Number of executors.
          example: 2
        cores:
          type: integer
          format: int32
          description: CPU cores of each executor.
          example: 1
        memory:
          type: string
          description: Memory of each executor, as a Spark size such as `512m` or `1g`.
          example: '1g'
        gpus:
          type: integer
          format: int32
          description: GPUs of each executor.
          example: 0
    cloudru.dataplatform.spark.v1.ExternalS3Conf:
      type: object
      description: A bucket in an S3-compatible store.
      required:
        - bucket
        - endpoint
        - accessKeySecretId
        - secretKeySecretId
        - region
      properties:
        bucket:
          type: string
          description: Name of the bucket.
          example: spark-logs
        endpoint:
          type: string
          description: URL of the store.
          example: https://s3.example.com
        accessKeySecretId:
          type: string
          description: ID of the Secret Manager secret that holds the access key.
          example: '17b4e8f0-3c6d-4a59-a2e7-90f5d1c8b236'
        secretKeySecretId:
          type: string
          description: ID of the Secret Manager secret that holds the secret key.
          example: '82d6f1a4-59e0-47c3-b48f-1e3a7c60d925'
        region:
          type: string
          description: Region of the bucket.
          example: ru-central-1
    cloudru.dataplatform.spark.v1.Flavor:
      type: object
      description: A size of worker node.
      properties:
        id:
          readOnly: true
          type: string
          description: ID of the flavor.
          example: '5c0f8e14-6b3a-4c97-82d5-f19e7a4b0c01'
        name:
          readOnly: true
          type: string
          description: Name of the flavor.
          example: standard-4-16
        cpu:
          readOnly: true
          type: integer
          format: int64
          description: Virtual CPUs of a node.
          example: 4
        memory:
          readOnly: true
          type: integer
          format: int64
          description: Memory of a node.
          example: 16
        minNodeCount:
          readOnly: true
          type: integer
          format: int64
          description: Fewest nodes allowed with this flavor.
          example: 1
        maxNodeCount:
          readOnly: true
          type: integer
          format: int64
          description: Most nodes allowed with this flavor.
          example: 10
        gpuConfiguration:
          readOnly: true
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.GpuConfiguration'
          description: GPUs of a node.
        availabilityZones:
          readOnly: true
          type: array
          items:
            $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.AvailabilityZone'
          description: Zones that offer the flavor.
    cloudru.dataplatform.spark.v1.GpuConfiguration:
      type: object
      description: GPUs of a worker node.
      properties:
        gpu:
          readOnly: true
          type: integer
          format: int64
          description: Number of GPUs.
          example: 1
        type:
          readOnly: true
          type: string
          format: enum
          enum:
            - GPU_A100
            - GPU_H100
            - GPU_V100
          description: Model of the GPUs.
          example: GPU_A100
    cloudru.dataplatform.spark.v1.InternalS3Conf:
      type: object
      description: A bucket in Cloud.ru Object Storage.
      required:
        - tenantId
        - bucket
      properties:
        tenantId:
          type: string
          description: ID of the Object Storage tenant.
          example: f09c3a71-b8d4-4625-8e1a-6d5b2c97e043
        bucket:
          type: string
          description: Name of the bucket.
          example: spark-logs
    cloudru.dataplatform.spark.v1.JobJavaConfiguration:
      type: object
      description: A Java application.
      required:
        - mainAppFile
        - mainClass
      properties:
        mainAppFile:
          type: string
          description: Location of the file that starts the application.
          example: s3a://spark-apps/report.jar
        mainClass:
          type: string
          description: Fully qualified name of the main class.
          example: com.example.Report
        args:
          type: array
          items:
            type: string
          description: Command-line arguments of the application, in order.
          example:
            - '--day'
            - '2026-01-15'
        env:
          type: object
          additionalProperties:
            type: string
          description: Environment variables of the application.
          example:
            LOG_LEVEL: info
        configSpark:
          type: object
          additionalProperties:
            type: string
          description: Spark properties to set.
          example:
            spark.sql.shuffle.partitions: '64'
        jarFiles:
          type: array
          items:
            type: string
          description: Locations of JAR files to add to the class path.
          example:
            - s3a://spark-apps/postgresql.jar
        files:
          type: array
          items:
            type: string
          description: Locations of files to copy to each executor.
          example:
            - s3a://spark-apps/regions.csv
        configSparkFinal:
          readOnly: true
          type: object
          additionalProperties:
            type: string
          description: 'Spark properties in effect: yours, merged with the service''s defaults.'
          example:
            spark.eventLog.enabled: 'true'
            spark.sql.shuffle.partitions: '64'
    cloudru.dataplatform.spark.v1.JobPythonConfiguration:
      type: object
      description: A Python application.
      required:
        - mainAppFile
      properties:
        mainAppFile:
          type: string
          description: Location of the file that starts the application.
          example: s3a://spark-apps/report.py
        args:
          type: array
          items:
            type: string
          description: Command-line arguments of the application, in order.
          example:
            - '--day'
            - '2026-01-15'
        env:
          type: object
          additionalProperties:
            type: string
          description: Environment variables of the application.
          example:
            LOG_LEVEL: info
        configSpark:
          type: object
          additionalProperties:
            type: string
          description: Spark properties to set.
          example:
            spark.sql.shuffle.partitions: '64'
        jarFiles:
          type: array
          items:
            type: string
          description: Locations of JAR files to add to the class path.
          example:
            - s3a://spark-apps/postgresql.jar
        files:
          type: array
          items:
            type: string
          description: Locations of files to copy to each executor.
          example:
            - s3a://spark-apps/regions.csv
        pyFiles:
          type: array
          items:
            type: string
          description: Locations of Python files and archives to add to the module path.
          example:
            - s3a://spark-apps/helpers.zip
        configSparkFinal:
          readOnly: true
          type: object
          additionalProperties:
            type: string
          description: 'Spark properties in effect: yours, merged with the service''s defaults.'
          example:
            spark.eventLog.enabled: 'true'
            spark.sql.shuffle.partitions: '64'
    cloudru.dataplatform.spark.v1.JobRConfiguration:
      type: object
      description: An R application.
      required:
        - mainAppFile
      properties:
        mainAppFile:
          type: string
          description: Location of the file that starts the application.
          example: s3a://spark-apps/report.R
        args:
          type: array
          items:
            type: string
          description: Command-line arguments of the application, in order.
          example:
            - '--day'
            - '2026-01-15'
        env:
          type: object
          additionalProperties:
            type: string
          description: Environment variables of the application.
          example:
            LOG_LEVEL: info
        configSpark:
          type: object
          additionalProperties:
            type: string
          description: Spark properties to set.
          example:
            spark.sql.shuffle.partitions: '64'
        jarFiles:
          type: array
          items:
            type: string
          description: Locations of JAR files to add to the class path.
          example:
            - s3a://spark-apps/postgresql.jar
        files:
          type: array
          items:
            type: string
          description: Locations of files to copy to each executor.
          example:
            - s3a://spark-apps/regions.csv
        configSparkFinal:
          readOnly: true
          type: object
          additionalProperties:
            type: string
          description: 'Spark properties in effect: yours, merged with the service''s defaults.'
          example:
            spark.eventLog.enabled: 'true'
            spark.sql.shuffle.partitions: '64'
    cloudru.dataplatform.spark.v1.JobScalaConfiguration:
      type: object
      description: A Scala application.
      required:
        - mainAppFile
        - mainClass
      properties:
        mainAppFile:
          type: string
          description: Location of the file that starts the application.
          example: s3a://spark-apps/report.jar
        mainClass:
          type: string
          description: Fully qualified name of the main class.
          example: com.example.Report
        args:
          type: array
          items:
            type: string
          description: Command-line arguments of the application, in order.
          example:
            - '--day'
            - '2026-01-15'
        env:
          type: object
          additionalProperties:
            type: string
          description: Environment variables of the application.
          example:
            LOG_LEVEL: info
        configSpark:
          type: object
          additionalProperties:
            type: string
          description: Spark properties to set.
          example:
            spark.sql.shuffle.partitions: '64'
        jarFiles:
          type: array
          items:
            type: string
          description: Locations of JAR files to add to the class path.
          example:
            - s3a://spark-apps/postgresql.jar
        files:
          type: array
          items:
            type: string
          description: Locations of files to copy to each executor.
          example:
            - s3a://spark-apps/regions.csv
        configSparkFinal:
          readOnly: true
          type: object
          additionalProperties:
            type: string
          description: 'Spark properties in effect: yours, merged with the service''s defaults.'
          example:
            spark.eventLog.enabled: 'true'
            spark.sql.shuffle.partitions: '64'
    cloudru.dataplatform.spark.v1.ListBaseImagesResponse:
      type: object
      description: One page of base images.
      properties:
        baseImages:
          type: array
          items:
            $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.BaseImage'
          description: The base images.
        nextPageToken:
          type: string
          description: Value of `pageToken` that fetches the next page.
    cloudru.dataplatform.spark.v1.ListFlavorsResponse:
      type: object
      description: One page of flavors.
      properties:
        flavors:
          type: array
          items:
            $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.Flavor'
          description: The flavors.
        nextPageToken:
          type: string
          description: Value of `pageToken` that fetches the next page.
    cloudru.dataplatform.spark.v1.ListSparkConnectOperationsResponse:
      type: object
      description: One page of operations.
      properties:
        operations:
          type: array
          items:
            $ref: '#/components/schemas/cloudru.operation.Operation'
          description: The operations.
        nextPageToken:
          type: string
          description: Value of `pageToken` that fetches the next page.
    cloudru.dataplatform.spark.v1.ListSparkJobOperationsResponse:
      type: object
      description: One page of operations.
      properties:
        operations:
          type: array
          items:
            $ref: '#/components/schemas/cloudru.operation.Operation'
          description: The operations.
        nextPageToken:
          type: string
          description: Value of `pageToken` that fetches the next page.
    cloudru.dataplatform.spark.v1.ListSparkJobsResponse:
      type: object
      description: One page of jobs.
      properties:
        sparkJobs:
          type: array
          items:
            $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.SparkJob'
          description: The jobs.
        nextPageToken:
          type: string
          description: Value of `pageToken` that fetches the next page.
    cloudru.dataplatform.spark.v1.ListSparkOperationsResponse:
      type: object
      description: One page of operations.
      properties:
        operations:
          type: array
          items:
            $ref: '#/components/schemas/cloudru.operation.Operation'
          description: The operations.
        nextPageToken:
          type: string
          description: Value of `pageToken` that fetches the next page.
    cloudru.dataplatform.spark.v1.ListSparkVersionsResponse:
      type: object
      description: Every Spark version on offer.
      properties:
        sparkVersions:
          type: array
          items:
            $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.Version'
          description: The versions.
    cloudru.dataplatform.spark.v1.ListSparksResponse:
      type: object
      description: One page of instances.
      properties:
        sparks:
          type: array
          items:
            $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.Spark'
          description: The instances.
        nextPageToken:
          type: string
          description: Value of `pageToken` that fetches the next page.
    cloudru.dataplatform.spark.v1.NetworkConfiguration:
      type: object
      description: A place in the network.
      required:
        - subnetId
        - zoneId
      properties:
        subnetId:
          type: string
          description: ID of the subnet. It must have DNS set up.
          example: '4e8b0d62-f953-41a7-bc16-38a7e2c5d90f'
        zoneId:
          type: string
          description: ID of the availability zone.
          example: '71c3e5a9-4d08-4b62-95f7-a20e6b8d3c01'
    cloudru.dataplatform.spark.v1.Spark:
      type: object
      description: A Managed Spark instance.
      required:
        - name
        - enabledExternalHost
        - computeConfiguration
        - clusterId
        - projectId
        - logGroupId
        - networkConfiguration
        - user
      properties:
        id:
          type: string
          description: ID of the instance.
          example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        name:
          type: string
          description: Name of the instance.
          example: analytics
        description:
          type: string
          description: Free-form note about the instance.
          example: Nightly reports
        enabledExternalHost:
          type: boolean
          description: Whether the Spark History Server can be reached from the internet.
          example: true
        computeConfiguration:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ComputeConfiguration'
          description: Size and number of the worker nodes.
        internalS3Config:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.InternalS3Conf'
          description: Bucket in Cloud.ru Object Storage that receives the event logs.
        externalS3Config:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ExternalS3Conf'
          description: Bucket in another S3-compatible store that receives the event logs.
        clusterId:
          type: string
          description: ID of the Data Platform cluster that hosts the instance.
          example: '0d94e6b2-31c7-4a85-bf20-7e5a9c41d368'
        projectId:
          type: string
          description: ID of the project that owns the instance.
          example: b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574
        logGroupId:
          type: string
          description: ID of the log group that receives the instance's logs.
          example: a3f71c85-2e60-49bd-87c4-d5b09e2f6a18
        networkConfiguration:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.NetworkConfiguration'
          description: Where the instance sits in the network.
        user:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.User'
          description: Login for the Spark History Server.
        version:
          readOnly: true
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.Version'
          description: Spark version that the instance runs.
        status:
          readOnly: true
          type: string
          format: enum
          enum:
            - SPARK_STATUS_PENDING
            - SPARK_STATUS_CREATING
            - SPARK_STATUS_RUNNING
            - SPARK_STATUS_RESUMING
            - SPARK_STATUS_UPDATING
            - SPARK_STATUS_DELETED
            - SPARK_STATUS_DELETING
            - SPARK_STATUS_ERROR
            - SPARK_STATUS_SUSPENDING
            - SPARK_STATUS_SUSPENDED
            - SPARK_STATUS_FAILED
            - SPARK_STATUS_STOPPING
            - SPARK_STATUS_STOPPED
          description: Status of the instance.
          example: SPARK_STATUS_RUNNING
        s3EventlogUrl:
          readOnly: true
          type: string
          description: Location of the event logs.
          example: s3a://spark-logs/eventlog
        hsInternalHost:
          readOnly: true
          type: string
          description: Address of the Spark History Server inside the network.
          example: https://history.internal.example.com
        hsExternalHost:
          readOnly: true
          type: string
          description: Address of the Spark History Server on the internet.
          example: https://history.example.com
        sparkConnectId:
          readOnly: true
          type: string
          description: ID of the instance's Spark Connect server, if it has one.
          example: e5b83c70-94af-4e21-b6d8-0a7c2f95134e
        createdAt:
          readOnly: true
          type: string
          format: date-time
          description: When the instance was created.
          example: '2026-01-15T09:30:00Z'
        updatedAt:
          readOnly: true
          type: string
          format: date-time
          description: When the instance last changed.
          example: '2026-01-15T09:30:00Z'
        createdBy:
          readOnly: true
          type: string
          description: ID of the user or service account that created the instance.
          example: c48f0a26-15b9-4e73-8a5d-96e3d7b1f204
        updatedBy:
          readOnly: true
          type: string
          description: ID of the user or service account that last changed the instance.
          example: c48f0a26-15b9-4e73-8a5d-96e3d7b1f204
    cloudru.dataplatform.spark.v1.SparkConnect:
      type: object
      description: A Spark Connect server, which runs the sessions of remote clients on an instance.
      required:
        - sparkId
        - server
        - executor
      properties:
        id:
          type: string
          description: ID of the Spark Connect server.
          example: e5b83c70-94af-4e21-b6d8-0a7c2f95134e
        sparkId:
          type: string
          description: ID of the instance that runs the server.
          example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        baseImage:
          readOnly: true
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.BaseImage'
          description: Base image that the server runs.
        customImage:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.CustomImage'
          description: Image of your own to run, in place of a base image.
        configuration:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.SparkConnectConfiguration'
          description: Spark properties of the server.
        server:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.SparkConnectServerConfiguration'
          description: Resources of the server.
        executor:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.SparkConnectExecutorConfiguration'
          description: Number and resources of the executors.
        status:
          readOnly: true
          type: string
          format: enum
          enum:
            - SPARK_CONNECT_STATUS_PROVISIONING
            - SPARK_CONNECT_STATUS_NOTREADY
            - SPARK_CONNECT_STATUS_READY
            - SPARK_CONNECT_STATUS_FAILED
            - SPARK_CONNECT_STATUS_DELETED
          description: Status of the server.
          example: SPARK_CONNECT_STATUS_READY
        internalUiUrl:
          readOnly: true
          type: string
          description: Address of the server's Spark UI inside the network.
          example: ui.internal.example.com
        externalUiUrl:
          readOnly: true
          type: string
          description: Address of the server's Spark UI on the internet.
          example: ui.example.com
        internalConnectUrl:
          readOnly: true
          type: string
          description: Address that clients inside the network connect to.
          example: connect.internal.example.com:15002
        externalConnectUrl:
          readOnly: true
          type: string
          description: Address that clients on the internet connect to.
          example: connect.example.com:443
        createdAt:
          readOnly: true
          type: string
          format: date-time
          description: When the server was created.
          example: '2026-01-15T09:30:00Z'
        updatedAt:
          readOnly: true
          type: string
          format: date-time
          description: When the server last changed.
          example: '2026-01-15T09:30:00Z'
        createdBy:
          readOnly: true
          type: string
          description: ID of the user or service account that created the server.
          example: c48f0a26-15b9-4e73-8a5d-96e3d7b1f204
        updatedBy:
          readOnly: true
          type: string
          description: ID of the user or service account that last changed the server.
          example: c48f0a26-15b9-4e73-8a5d-96e3d7b1f204
    cloudru.dataplatform.spark.v1.SparkConnectConfiguration:
      type: object
      description: Spark properties of a Spark Connect server.
      properties:
        configSpark:
          type: object
          additionalProperties:
            type: string
          description: Spark properties to set.
          example:
            spark.sql.shuffle.partitions: '64'
        configSparkFinal:
          readOnly: true
          type: object
          additionalProperties:
            type: string
          description: 'Spark properties in effect: yours, merged with the service''s defaults.'
          example:
            spark.eventLog.enabled: 'true'
            spark.sql.shuffle.partitions: '64'
    cloudru.dataplatform.spark.v1.SparkConnectExecutorConfiguration:
      type: object
      description: Executors of a Spark Connect server.
      required:
        - count
        - cores
        - memory
      properties:
        count:
          type: integer
          format: int32
          description: Number of executors.
          example: 2
        cores:
          type: integer
          format: int32
          description: CPU cores of each executor.
          example: 1
        memory:
          type: string
          description: Memory of each executor, as a Spark size such as `512m` or `1g`.
          example: '1g'
    cloudru.dataplatform.spark.v1.SparkConnectServerConfiguration:
      type: object
      description: Resources of a Spark Connect server.
      required:
        - cores
        - memory
      properties:
        cores:
          type: integer
          format: int32
          description: CPU cores of the server.
          example: 1
        memory:
          type: string
          description: Memory of the server, as a Spark size such as `512m` or `1g`.
          example: '1g'
    cloudru.dataplatform.spark.v1.SparkJob:
      type: object
      description: One run of a Spark application on an instance.
      required:
        - sparkId
        - name
        - type
        - driver
        - executor
      properties:
        id:
          type: string
          description: ID of the job.
          example: '8a1d5f37-c2e9-4b06-8d73-41f0b6e29c5a'
        sparkApplicationId:
          type: string
          description: ID that Spark gave the application.
          example: spark-8a1d5f37c2e94b068d7341f0b6e29c5a
        sparkId:
          type: string
          description: ID of the instance that runs the job.
          example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        name:
          type: string
          description: Name of the job.
          example: daily-report
        description:
          type: string
          description: Free-form note about the job.
          example: Builds the daily sales report
        type:
          type: string
          format: enum
          enum:
            - JOB_TYPE_JAVA
            - JOB_TYPE_PYTHON
            - JOB_TYPE_SCALA
            - JOB_TYPE_R
          description: Language of the application.
          example: JOB_TYPE_PYTHON
        baseImage:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.BaseImage'
          description: Base image that the job runs.
        customImage:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.CustomImage'
          description: Image of your own to run, in place of a base image.
        java:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.JobJavaConfiguration'
          description: The application, for a Java job.
        python:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.JobPythonConfiguration'
          description: The application, for a Python job.
        scala:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.JobScalaConfiguration'
          description: The application, for a Scala job.
        r:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.JobRConfiguration'
          description: The application, for an R job.
        driver:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.DriverConfiguration'
          description: Resources of the driver.
        executor:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ExecutorConfiguration'
          description: Number and resources of the executors.
        status:
          readOnly: true
          type: string
          format: enum
          enum:
            - JOB_STATUS_SCHEDULING
            - JOB_STATUS_SUBMITTED
            - JOB_STATUS_RUNNING
            - JOB_STATUS_COMPLETED
            - JOB_STATUS_FAILED
            - JOB_STATUS_UNKNOWN
            - JOB_STATUS_CANCELLING
            - JOB_STATUS_CANCELLED
          description: Status of the job.
          example: JOB_STATUS_RUNNING
        internalUiUrl:
          readOnly: true
          type: string
          description: Address of the job's Spark UI inside the network.
          example: ui.internal.example.com
        externalUiUrl:
          readOnly: true
          type: string
          description: Address of the job's Spark UI on the internet.
          example: ui.example.com
        createdAt:
          readOnly: true
          type: string
          format: date-time
          description: When the job was created.
          example: '2026-01-15T09:30:00Z'
        updatedAt:
          readOnly: true
          type: string
          format: date-time
          description: When the job last changed.
          example: '2026-01-15T09:30:00Z'
        createdBy:
          readOnly: true
          type: string
          description: ID of the user or service account that created the job.
          example: c48f0a26-15b9-4e73-8a5d-96e3d7b1f204
        updatedBy:
          readOnly: true
          type: string
          description: ID of the user or service account that last changed the job.
          example: c48f0a26-15b9-4e73-8a5d-96e3d7b1f204
    cloudru.dataplatform.spark.v1.UpdateSparkRequest:
      type: object
      description: New settings of an existing instance.
      required:
        - name
        - enabledExternalHost
      properties:
        name:
          type: string
          description: Name of the instance.
          example: analytics
        description:
          type: string
          description: Free-form note about the instance.
          example: Nightly reports
        enabledExternalHost:
          type: boolean
          description: Whether the Spark History Server can be reached from the internet.
          example: true
        computeConfiguration:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ComputeConfiguration'
          description: Size and number of the worker nodes.
        internalS3Config:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.InternalS3Conf'
          description: Bucket in Cloud.ru Object Storage that receives the event logs.
        externalS3Config:
          type: object
          allOf:
            - $ref: '#/components/schemas/cloudru.dataplatform.spark.v1.ExternalS3Conf'
          description: Bucket in another S3-compatible store that receives the event logs.
    cloudru.dataplatform.spark.v1.User:
      type: object
      description: Login for the Spark History Server.
      required:
        - username
        - passwordSecretId
      properties:
        username:
          type: string
          description: Name to log in with.
          example: admin
        passwordSecretId:
          type: string
          description: ID of the Secret Manager secret that holds the password.
          example: d1a5c7e3-6f42-4098-93bb-7c2e4f81a560
    cloudru.dataplatform.spark.v1.Version:
      type: object
      description: A Spark version that the service offers.
      properties:
        versionId:
          readOnly: true
          type: string
          description: ID of the version.
          example: '9e47b2d8-0c15-4f3a-a6b9-83d1c5e7f035'
        name:
          readOnly: true
          type: string
          description: Name of the version.
          example: '3.5'
        description:
          readOnly: true
          type: string
          description: What the version contains.
          example: Apache Spark 3.5
        managedSparkVersion:
          readOnly: true
          type: string
          description: Release of the managed service that provides this version.
          example: '1.2.0'
    cloudru.operation.Operation:
      type: object
      description: A change that the service carries out in the background.
      required:
        - id
      properties:
        id:
          type: string
          description: ID of the operation.
          example: '6d2e9b51-a8c4-4370-b1f6-5f08c3a7e49d'
        resourceId:
          readOnly: true
          type: string
          description: ID of the object that the operation acts on.
          example: '3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3'
        resourceName:
          readOnly: true
          type: string
          description: Kind of that object, as `urn:cloud:SERVICE:ZONE:PROJECT:TYPE`. The last three parts are optional.
          example: urn:cloud:spark
        done:
          readOnly: true
          type: boolean
          description: Whether the operation has ended, in success or in failure.
          example: false
        error:
          readOnly: true
          type: object
          allOf:
            - $ref: '#/components/schemas/google.rpc.Status'
          description: Why the operation failed. Absent unless it did.
        description:
          readOnly: true
          type: string
          description: What the operation does, in up to 255 characters.
          example: Create instance
        createdAt:
          readOnly: true
          type: string
          format: date-time
          description: When the operation began.
          example: '2026-01-15T09:30:00Z'
        updatedAt:
          readOnly: true
          type: string
          format: date-time
          description: When the operation last changed.
          example: '2026-01-15T09:30:00Z'
    google.protobuf.Any:
      type: object
      description: A message of any type.
      properties:
        '@type':
          type: string
          description: URL that names the type of the message.
          example: type.googleapis.com/google.rpc.RequestInfo
      additionalProperties: true
    google.rpc.Status:
      type: object
      description: An error.
      properties:
        code:
          type: integer
          format: int32
          description: gRPC status code.
          example: 3
        message:
          type: string
          description: What went wrong.
          example: name is required
        details:
          type: array
          items:
            $ref: '#/components/schemas/google.protobuf.Any'
          description: Further facts about the error.
tags:
  - name: BaseImageService
    description: Base images.
  - name: FlavorService
    description: Node flavors.
  - name: SparkConnectService
    description: Spark Connect servers.
  - name: SparkJobService
    description: Jobs.
  - name: SparkService
    description: Instances.
  - name: SparkVersionService
    description: Spark versions.
