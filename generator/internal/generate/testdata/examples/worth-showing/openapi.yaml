openapi: 3.0.3
info: {title: Disks, version: "1"}
x-disk: &disk {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Disk"}}}}
x-copy: &copy {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Copy"}}}}
x-zone: &zone {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Zone"}}}}
x-id: &id [{name: id, in: path, required: true, schema: {type: string}}]
paths:
  /disks: {post: {requestBody: *disk, responses: {"201": *disk}}}
  /disks/{id}: {get: {parameters: *id, responses: {"200": *disk}}}
  /copies: {post: {requestBody: *copy, responses: {"201": *copy}}}
  /copies/{id}: {get: {parameters: *id, responses: {"200": *copy}}}
  /zones: {post: {requestBody: *zone, responses: {"201": *zone}}}
  /zones/{id}: {get: {parameters: *id, responses: {"200": *zone}}}
components:
  schemas:
    Disk:
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        # A copy needs a disk, so the disk's example has none.
        copy_id: {type: string, example: c-1}
        passphrase: {type: string, format: password}
        plan: {type: string}
        vendor: {type: string}
        generation: {type: integer, example: 4, description: Populated by the system.}
        options: {type: object, properties: {nested: {type: object, properties: {hint: {type: string}}}}}
        probe: {type: object, properties: {port: {type: integer}, note_to_self: {type: string}}}
    Copy:
      required: [disk_id]
      properties:
        id: {type: string, readOnly: true}
        disk_id: {type: string}
    Zone:
      properties:
        id: {type: string, readOnly: true}
        ttl: {type: integer}
