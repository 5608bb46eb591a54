openapi: 3.0.3
info: {title: Demo, version: "1"}
paths:
  /Cars:
    get:
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: object, properties: {"@odata.context": {type: string}, value: {type: array, items: {$ref: "#/components/schemas/Car"}}}}
    post:
      requestBody: &car {content: {application/json: {schema: {$ref: "#/components/schemas/Car"}}}}
      responses: &carAnswer {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Car"}}}}}
  /Cars({id}):
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {responses: *carAnswer}
    patch: {requestBody: *car, responses: {"204": {description: Done}}}
    delete: {responses: {"204": {description: Done}}}
  /Drivers:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Driver"}}}}
      responses: &driverAnswer {"200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Driver"}}}}}
  /Drivers(Depot={Depot},Name='{Name}'):
    parameters:
      - {name: Depot, in: path, required: true, schema: {type: integer}}
      - {name: Name, in: path, required: true, schema: {type: string}}
    get: {responses: *driverAnswer}
    delete: {responses: {"204": {description: Done}}}
components:
  schemas:
    Car: {type: object, properties: {ID: {type: integer, readOnly: true}, Model: {type: string}}}
    Driver: {type: object, required: [Depot, Name], properties: {Depot: {type: integer}, Name: {type: string}}}
