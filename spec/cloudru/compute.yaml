# This project's own description of the disks, zones, disk types and images in the vendor's published
# Compute API; it is not the vendor's file. Corrections belong in mapping.yaml.
openapi: '3.0.3'
info:
  title: Cloud.ru Evolution Compute
  version: '1.0'
servers:
  - url: https://compute.api.cloud.ru
paths:
  /api/v1/disks:
    get:
      summary: List disks
      operationId: ListDisks
      parameters:
        - {name: project_id, in: query, required: true, description: ID of the project., schema: {$ref: '#/components/schemas/ProjectID'}}
        - &inZone {name: availability_zone_id, in: query, description: Only those in this zone., schema: {type: string}}
        - &named {name: name, in: query, description: Only those with this name., schema: {type: string}}
        - {name: tag_ids, in: query, description: Only those with these tags., schema: {type: array, items: {type: string}}}
        - &offset {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - &limit {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 50}}
        - &orderBy {name: order_by, in: query, description: What to sort by., schema: {type: string, enum: [created_time]}}
        - &orderDesc {name: order_desc, in: query, description: Whether the newest comes first., schema: {type: boolean, default: true}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/DiskPage'}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Create a blank disk
      operationId: CreateDisk
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/DiskCreation'}}}
      responses:
        '201': {$ref: '#/components/responses/Disk'}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/disks/{disk_id}:
    get:
      summary: Get a disk
      operationId: GetDisk
      parameters:
        - &diskID {name: disk_id, in: path, required: true, description: ID of the disk., schema: {type: string}}
      responses: &disk
        '200': {$ref: '#/components/responses/Disk'}
        default: {$ref: '#/components/responses/Error'}
    put:
      summary: Update a disk
      description: Refused for a smaller size, a read-only disk, a closed zone, and a state that allows no change.
      operationId: UpdateDisk
      parameters: [*diskID]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/DiskChange'}}}
      responses: *disk
    delete:
      summary: Delete a disk
      description: A disk that is in use answers 405.
      operationId: DeleteDisk
      parameters: [*diskID]
      responses:
        '204': {description: The deletion has begun.}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/disks/{disk_id}/attach:
    post:
      summary: Attach a disk to a virtual machine
      operationId: AttachDisk
      parameters: [*diskID]
      requestBody: &mount
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/DiskMount'}}}
      responses: *disk
  /api/v1/disks/{disk_id}/detach:
    post:
      summary: Detach a disk from a virtual machine
      operationId: DetachDisk
      parameters: [*diskID]
      requestBody: *mount
      responses: *disk
  /api/v1/disks/{disk_id}/reimage:
    post:
      summary: Replace the image of a boot disk
      operationId: ReimageDisk
      parameters: [*diskID]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/DiskImageChoice'}}}
      responses: *disk
  /api/v1/availability-zones:
    get:
      summary: List availability zones
      operationId: ListZones
      parameters:
        - &inProject {name: project_id, in: query, description: ID of the project., schema: {$ref: '#/components/schemas/ProjectID'}}
        - {name: free_tier_default, in: query, description: Only the free tier's default zone., schema: {type: boolean}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Zone'}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/availability-zones/{availability_zone_id}:
    get:
      summary: Get an availability zone
      operationId: GetZone
      parameters:
        - {name: availability_zone_id, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Zone'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/disk-types:
    get:
      summary: List disk types
      description: The list has no pages. With a `limit`, the service answers 200 and no JSON.
      operationId: ListDiskTypes
      parameters: [*inProject, *inZone]
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/DiskType'}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/images:
    get:
      summary: List images
      description: Without `project_id`, the list also has images that the project cannot use.
      operationId: ListImages
      parameters:
        - *inProject
        - *inZone
        - {name: name, in: query, description: 'Only those whose name has this text, in any case.', schema: {type: string}}
        - {name: type, in: query, description: Only those of this type., schema: {type: string, enum: [public, private, marketplace]}}
        - {name: enabled, in: query, description: Only those that can be used., schema: {type: boolean}}
        - {name: need_gpu, in: query, description: Only those that need a GPU., schema: {type: boolean}}
        - {name: free_tier_enabled, in: query, description: Only those of the free tier., schema: {type: boolean}}
        - *offset
        - *limit
        - *orderBy
        - *orderDesc
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/ImagePage'}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/images/{image_id}:
    get:
      summary: Get an image
      operationId: GetImage
      parameters:
        - {name: image_id, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Image'}}}
        default: {$ref: '#/components/responses/Error'}
components:
  responses:
    Disk:
      description: The disk, whose state says whether the change has ended.
      content: {application/json: {schema: {$ref: '#/components/schemas/Disk'}}}
    Error:
      description: Error
      content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/ComputeError'}}}}
  schemas:
    # Ids are UUIDs, but not always of the version that the vendor declares, so none has a format here.
    ProjectID: {type: string, description: ID of the project., example: b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574}
    ComputeError:
      type: object
      required: [code, message]
      properties:
        code: {type: string}
        message: {type: string}
        field: {type: string, description: The property that failed validation.}
    DiskCreation:
      type: object
      additionalProperties: false
      required: [project_id, name, size]
      properties:
        project_id: {$ref: '#/components/schemas/ProjectID'}
        availability_zone_id: {type: string, description: ID of the zone., example: '71c3e5a9-4d08-4b62-95f7-a20e6b8d3c01'}
        availability_zone_name:
          <<: &nameRule {type: string, minLength: 1, maxLength: 64, pattern: '^[a-zA-Z][a-zA-Z0-9.\-_]*$'}
          description: Name of the zone.
          example: ru.AZ-1
        disk_type_id: {type: string, description: ID of the disk type., example: a859e3dc-6b14-42a8-9bcc-890fde0ba6d0}
        disk_type_name: {<<: *nameRule, description: Name of the disk type., example: SSD}
        name: &name {<<: *nameRule, description: 'Name of the disk, unique in the project.', example: data}
        description: &description {type: string, maxLength: 255, description: What the disk is for.}
        size: &size {type: integer, minimum: 1, maximum: 16384, description: Size in GB., example: 10}
        readonly: &readonly {type: boolean, default: false, description: Whether the disk is read-only.}
        shared: &shared {type: boolean, default: false, description: Whether several virtual machines can attach the disk.}
        encrypted: &encrypted {type: boolean, default: false, description: Whether the disk is encrypted.}
        tag_ids: &texts {type: array, items: {type: string}}
        tag_names: *texts
    DiskChange:
      type: object
      additionalProperties: false
      properties:
        name: *name
        description: *description
        size: *size
        readonly: *readonly
        shared: *shared
        encrypted: *encrypted
        tag_ids: *texts
        tag_names: *texts
    DiskMount:
      type: object
      additionalProperties: false
      required: [vm_id]
      properties:
        vm_id: {type: string}
    DiskImageChoice:
      type: object
      additionalProperties: false
      required: [image_id]
      properties:
        image_id: {type: string, description: ID of the image., example: '0198c3f2-7d41-7b5e-9a60-3e8f1c2d4b01'}
    Disk:
      type: object
      required: [id, project, availability_zone, disk_type, name, description, size, readonly, shared, encrypted, bootable, tags, state, created_time, vms]
      properties:
        id: {type: string, description: ID of the disk., example: '84b0c6e3-f27d-4a59-a1c8-3d95e7f0b426'}
        serial_id: {type: string, description: Serial number by which a virtual machine sees the disk.}
        project:
          type: object
          properties:
            id: {type: string}
        availability_zone:
          type: object
          properties:
            id: {type: string}
            name: {type: string}
        disk_type:
          type: object
          properties:
            id: {type: string}
            name: {type: string}
            free_tier: {type: boolean, description: Whether the type is part of the free tier.}
        name: *name
        description: *description
        size: *size
        readonly: *readonly
        shared: *shared
        encrypted: *encrypted
        bootable: {type: boolean, description: Whether a virtual machine can boot from the disk.}
        tags:
          type: array
          items:
            type: object
            properties:
              id: {type: string}
              name: {type: string}
              color: {type: string}
        state:
          type: string
          description: State of the disk.
          enum: [creating, updating, deleting, attaching, detaching, available, in_use, reserved, error, error_creating, error_deleting]
        created_time: {type: string, format: date-time, description: When the disk was created.}
        modified_time: {type: string, format: date-time, description: When the disk last changed.}
        vms:
          type: array
          description: The virtual machines that the disk is attached to.
          items:
            type: object
            properties:
              id: {type: string, description: ID of the virtual machine.}
              name: {type: string, description: Name of the virtual machine.}
              primary: {type: boolean, description: Whether the virtual machine boots from the disk.}
              state: {type: string, description: State of the virtual machine.}
    DiskPage:
      type: object
      required: [items, offset, limit, total]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Disk'}}
        offset: {type: integer}
        limit: {type: integer}
        total: {type: integer}
    Zone:
      type: object
      required: [id, name, display_name, short_name, description, enabled, default]
      properties:
        id: {type: string, description: ID of the zone.}
        name: {type: string, description: Name of the zone.}
        display_name: {type: string, description: Name that the console shows.}
        short_name: {type: string, description: Short name of the zone.}
        description: {type: string, description: Description of the zone.}
        enabled: {type: boolean, description: 'Whether the zone is open. A closed one refuses writes, and may stay closed for hours.'}
        default: {type: boolean, description: Whether this is the default zone.}
    ZoneOffer:
      type: object
      properties:
        availability_zone_id: {type: string, description: ID of the zone.}
        availability_zone_name: {type: string, description: Name of the zone.}
        default: {type: boolean, description: Whether this is the default in the zone.}
        enabled: {type: boolean, description: Whether it can be used in the zone.}
        state: {type: string, description: State of an image in the zone. Disk types have none.}
    DiskType:
      type: object
      required: [id, name, display_name, free_tier, min_size, max_size, speed_limits, availability_zones]
      properties:
        id: {type: string, description: ID of the disk type.}
        name: {type: string, description: Name of the disk type.}
        display_name: {type: string, description: Name that the console shows.}
        free_tier: {type: boolean, description: Whether the type is part of the free tier.}
        min_size: {type: integer, description: 'Least size of a disk, in GB.'}
        max_size: {type: integer, description: 'Greatest size of a disk, in GB.'}
        speed_limits:
          type: array
          items:
            type: object
            properties:
              size: {type: integer}
              limit_bw: {type: integer}
              limit_rate: {type: integer}
        availability_zones: &offers {type: array, description: The zones that have it., items: {$ref: '#/components/schemas/ZoneOffer'}}
    Image:
      type: object
      required: [id, name, display_name, description, icon, min_cpu, min_ram, min_disk, public, type, created_time, image_metadata, availability_zones]
      properties:
        id: {type: string, description: ID of the image.}
        name: {type: string, description: Name of the image.}
        display_name: {type: string, description: Name that the console shows.}
        description: {type: string, description: Description of the image.}
        icon: {type: string, description: 'The icon, as SVG text.'}
        min_cpu: {type: integer, description: Fewest processors that the image needs.}
        min_ram: {type: integer, description: 'Least memory that the image needs, in GB.'}
        min_disk: {type: integer, description: 'Least disk size that the image needs, in GB.'}
        min_gpu: {type: integer, description: Fewest GPUs that the image needs.}
        public: {type: boolean, description: Whether every project can see the image.}
        type: {type: string, enum: [public, private, marketplace], description: Where the image comes from.}
        project_id: {type: string, description: 'ID of the project that owns the image, if one does.'}
        user_data_template: {type: string, description: Template of a virtual machine's user data.}
        created_time: {type: string, format: date-time, description: When the image was created.}
        modified_time: {type: string, format: date-time, description: When the image last changed.}
        image_metadata: {type: array, description: The fields that a virtual machine made from the image takes., items: {$ref: '#/components/schemas/ImageField'}}
        availability_zones: *offers
    ImageField:
      type: object
      required: [id, name, image_id, display_name, display_position, field_type]
      properties:
        id: {type: string, description: ID of the field.}
        name: {type: string, description: Name of the field.}
        image_id: {type: string, description: ID of the image.}
        display_name: {type: string, description: Name that the console shows.}
        display_position: {type: integer, description: Place of the field in the console's form.}
        display_group: {type: string, description: Section of the console's form.}
        # The service sends values outside the vendor's own list.
        field_type: {type: string, description: Kind of value that the field takes.}
        default_value: {type: string, description: Value of the field if none is given.}
        sensitive: {type: boolean, description: Whether the field takes a secret.}
        mandatory_group: {type: string, nullable: true, description: Group of mandatory fields that this one is in. It may be padded with spaces.}
        mandatory_group_display_name: {type: string, description: Name that the console shows for that group.}
    ImagePage:
      type: object
      required: [items, offset, limit, total]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Image'}}
        offset: {type: integer}
        limit: {type: integer}
        total: {type: integer}
