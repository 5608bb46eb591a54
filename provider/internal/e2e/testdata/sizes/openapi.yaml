openapi: 3.0.3
info: {title: Lab, version: "1"}
paths:
  /routers:
    get:
      parameters: [{name: offset, in: query, schema: {type: integer}}]
      responses:
        "200":
          description: A page of routers.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Router"}}
                  total: {type: integer}
    post:
      requestBody: &body {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Router"}}}}
      responses: &router {"200": {description: The router., content: {application/json: {schema: {$ref: "#/components/schemas/Router"}}}}}
  /routers/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: *router}
    put: {requestBody: *body, responses: *router}
    delete: {responses: {"204": {description: Deleted.}}}
  /hosts:
    get:
      responses:
        "200":
          description: Every host.
          content:
            application/json:
              schema:
                type: array
                items: {type: object, properties: {id: {type: string}, name: {type: string}, port: {type: integer}, up: {type: boolean}}}
  /accounts:
    get:
      responses:
        "200":
          description: Every account.
          content:
            application/json:
              schema:
                type: array
                items: {type: object, properties: {id: {type: string}, name: {type: string}, password: {type: string, format: password}}}
components:
  schemas:
    Router:
      type: object
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        labels: {type: object, additionalProperties: {type: string}}
        routes: {type: array, items: {$ref: "#/components/schemas/Route"}}
        rules: {type: array, format: set, items: {$ref: "#/components/schemas/Route"}}
    Route:
      type: object
      required: [port]
      properties: {port: {type: integer}, proto: {type: string}, source: {type: string}}
