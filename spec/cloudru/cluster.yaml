# This project's own description of the clusters in the vendor's published Data Platform API; it is
# not the vendor's file. The API is served by Spark's host, in Spark's style.
openapi: '3.0.3'
info:
  title: Cloud.ru Data Platform clusters
  version: '1.0'
paths:
  /v1/clusters:
    get:
      summary: List clusters
      operationId: ClusterService_List
      parameters:
        - name: projectId
          in: query
          description: ID of the project.
          required: true
          schema: {type: string, example: b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574}
        - &pageSize {name: pageSize, in: query, description: Most items to return., schema: {type: integer, format: int64}}
        - &pageToken {name: pageToken, in: query, description: The `nextPageToken` of the previous page., schema: {type: string}}
        - {name: filter, in: query, description: 'Condition that items must meet, in the form `name=<value>`.', schema: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/ClusterList'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Create a cluster
      operationId: ClusterService_Create
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/CreateClusterRequest'}}}
      responses: &started
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/ClusterOperation'}}}
        default: {$ref: '#/components/responses/Error'}
  /v1/clusters/{clusterId}:
    get:
      summary: Get a cluster
      operationId: ClusterService_Get
      parameters:
        - &clusterId
          name: clusterId
          in: path
          description: ID of the cluster.
          required: true
          schema: {type: string, example: '0d94e6b2-31c7-4a85-bf20-7e5a9c41d368'}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Cluster'}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      summary: Delete a cluster
      operationId: ClusterService_Delete
      parameters: [*clusterId]
      responses: *started
  /v1/clusters/{clusterId}/stop:
    post:
      summary: Stop a cluster
      operationId: ClusterService_Stop
      parameters: [*clusterId]
      responses: *started
  /v1/clusters/{clusterId}/operations:
    get:
      summary: List the operations of a cluster
      operationId: ClusterService_ListOperations
      parameters: [*clusterId, *pageSize, *pageToken]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/ClusterOperationList'}}}
        default: {$ref: '#/components/responses/Error'}
components:
  responses:
    Error:
      description: Error
      content: {application/json: {schema: {$ref: '#/components/schemas/ClusterError'}}}
  schemas:
    CreateClusterRequest:
      type: object
      required: [projectId, name, serviceAccountId, networkConfiguration]
      properties:
        projectId: &projectId {type: string, description: ID of the project., example: b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574}
        name: &name {type: string, description: Name of the cluster., example: analytics}
        description: &description {type: string, description: What the cluster is for.}
        serviceAccountId: &serviceAccountId
          type: string
          description: ID of the service account that the cluster acts as.
          example: '52a8d7f0-96c3-4e1b-8b47-d03f6e9a2c15'
        networkConfiguration: {$ref: '#/components/schemas/ClusterNetwork'}
    Cluster:
      type: object
      properties:
        id: {type: string, description: ID of the cluster., example: '0d94e6b2-31c7-4a85-bf20-7e5a9c41d368'}
        projectId: *projectId
        name: *name
        description: *description
        serviceAccountId: *serviceAccountId
        networkConfiguration: {$ref: '#/components/schemas/ClusterNetwork'}
        status:
          type: string
          description: State of the cluster. It is suspended for lack of funds, and stopped when idle.
          enum:
            - CLUSTER_STATUS_UNSPECIFIED
            - CLUSTER_STATUS_PENDING
            - CLUSTER_STATUS_CREATING
            - CLUSTER_STATUS_RUNNING
            - CLUSTER_STATUS_UPDATING
            - CLUSTER_STATUS_FAILED
            - CLUSTER_STATUS_ERROR
            - CLUSTER_STATUS_DELETING
            - CLUSTER_STATUS_DELETED
            - CLUSTER_STATUS_SUSPENDING
            - CLUSTER_STATUS_SUSPENDED
            - CLUSTER_STATUS_STOPPING
            - CLUSTER_STATUS_STOPPED
            - CLUSTER_STATUS_RESUMING
        createdAt: {type: string, format: date-time, description: When the cluster was created.}
        updatedAt: {type: string, format: date-time, description: When the cluster last changed.}
        createdBy: {type: string, description: ID of the user who created the cluster.}
        updatedBy: {type: string, description: ID of the user who last changed the cluster.}
    ClusterNetwork:
      type: object
      description: Where the cluster runs.
      required: [zoneIds, vpcId, subnetId]
      properties:
        zoneIds:
          type: array
          description: IDs of the availability zones.
          items: {type: string, example: '71c3e5a9-4d08-4b62-95f7-a20e6b8d3c01'}
        vpcId: {type: string, description: ID of the VPC., example: e1f5b3c7-2a90-4d64-b8e2-47c6a0d9f813}
        subnetId:
          type: string
          description: ID of the subnet. It must hold an Evolution DNS server, and list that server's address among its DNS servers.
          example: a3d61f84-c05e-4b29-97a1-6e8b2f4c7d50
    ClusterList:
      type: object
      properties:
        clusters: {type: array, items: {$ref: '#/components/schemas/Cluster'}}
        nextPageToken: {type: string}
    ClusterOperation:
      type: object
      description: A change that the service carries out in the background.
      required: [id]
      properties:
        id: {type: string}
        resourceId: {type: string, readOnly: true}
        resourceName: {type: string, readOnly: true}
        done: {type: boolean, readOnly: true}
        error: {$ref: '#/components/schemas/ClusterError'}
        description: {type: string, readOnly: true}
        createdAt: {type: string, format: date-time, readOnly: true}
        updatedAt: {type: string, format: date-time, readOnly: true}
    ClusterOperationList:
      type: object
      properties:
        operations: {type: array, items: {$ref: '#/components/schemas/ClusterOperation'}}
        nextPageToken: {type: string}
    ClusterError:
      type: object
      description: A google.rpc.Status.
      properties:
        code: {type: integer, format: int32}
        message: {type: string}
        details: {type: array, items: {type: object, additionalProperties: true}}
