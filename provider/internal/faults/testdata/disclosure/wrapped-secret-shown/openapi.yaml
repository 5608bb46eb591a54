openapi: 3.0.3
info: {title: Lab, version: "1"}
paths:
  /hooks:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Hook"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Hook"}}}}}
  /hooks/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Hook"}}}}}
    put:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Hook"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Hook"}}}}}
    delete:
      responses: {"204": {description: gone}}
  /keys:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Key"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Key"}}}}}
    get:
      responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Key"}}}}}}
  /keys/{secret}:
    parameters: [{name: secret, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Key"}}}}}
    delete:
      responses: {"204": {description: gone}}
  /passes:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Pass"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Pass"}}}}}
  /passes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Pass"}}}}}
    delete:
      responses: {"204": {description: gone}}
components:
  schemas:
    Hook:
      type: object
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        password: {$ref: "#/components/schemas/Secret"}
    Secret:
      type: object
      properties:
        form: {type: string, enum: [plain, sealed]}
        text: {type: string}
    Key:
      type: object
      properties:
        label: {type: string}
        secret: {type: string, readOnly: true}
    Pass:
      type: object
      properties:
        id: {type: string, format: password, readOnly: true}
        label: {type: string}
