swagger: "2.0"
info: {title: Old, version: "1"}
host: old.invalid
consumes: [application/json]
produces: [application/vnd.old+json]
paths:
  /bells:
    post:
      parameters: [{$ref: "#/parameters/Bell"}]
      responses: {"201": {description: Rung, schema: {$ref: "#/definitions/Bell"}}}
  /tunes:
    post:
      consumes: [application/x-www-form-urlencoded]
      parameters: [{name: beats, in: formData, type: integer, multipleOf: 4, required: true}]
      responses: {"204": {description: Tuned}}
parameters:
  Bell: {name: bell, in: body, required: true, schema: {$ref: "#/definitions/Bell"}}
definitions:
  Bell: {type: object, properties: {at: {type: string, format: date, x-nullable: true}}}
