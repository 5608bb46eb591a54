openapi: 3.0.3
info:
  title: Nubes service API
  version: "1"
  description: >-
    One API for every Nubes service. An instance changes only when an operation is opened on it, filled in, run and
    polled. Nubes publishes no description of it; this one is tfsmith's own, and has not been checked against the live
    service. Answers have more properties than are listed.
servers:
  - url: https://lk-api-gateway.ngcloud.ru/api/v1/svc
security:
  - token: []
paths:
  /instances:
    get:
      operationId: listInstances
      summary: Lists instances, deleted ones too unless isDeleted is false. An empty page ends the list.
      parameters:
        - {name: page, in: query, schema: {type: integer, minimum: 1}}
        - {name: pageSize, in: query, schema: {type: integer}}
        - {name: search, in: query, description: A part of the name., schema: {type: string}}
        - {name: serviceId, in: query, schema: {type: integer}}
        - {name: isDeleted, in: query, schema: {type: boolean}}
        - {name: isAuxiliary, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/fields"
      responses:
        "200":
          description: One page.
          content: {application/json: {schema: {$ref: "#/components/schemas/InstancePage"}}}
    post:
      operationId: createInstance
      summary: Reserves a name. The instance is "not created" until its create operation has succeeded.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewInstance"}}}
      responses:
        "201": {$ref: "#/components/responses/Created"}
  /instances/{instanceUid}:
    get:
      operationId: getInstance
      parameters:
        - $ref: "#/components/parameters/instanceUid"
      responses:
        "200":
          description: The instance, even if it is deleted.
          content: {application/json: {schema: {$ref: "#/components/schemas/InstanceAnswer"}}}
        "404": {description: There is no such instance.}
  /instances/{instanceUid}/vault/{field}:
    get:
      operationId: getSecret
      parameters:
        - $ref: "#/components/parameters/instanceUid"
        - {name: field, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: One secret. Its form is not known; it may be plain text, a JSON string or an object.
          content: {"*/*": {schema: {}}}
  /instanceOperations:
    post:
      operationId: openOperation
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/NewOperation"}}}
      responses:
        "201": {$ref: "#/components/responses/Created"}
  /instanceOperations/{instanceOperationUid}:
    get:
      operationId: getOperation
      summary: Reads an operation. It has cfsParams only if fields asks for them.
      parameters:
        - $ref: "#/components/parameters/instanceOperationUid"
        - $ref: "#/components/parameters/fields"
      responses:
        "200":
          description: The operation, also when it has failed.
          content: {application/json: {schema: {$ref: "#/components/schemas/OperationAnswer"}}}
  /instanceOperations/{instanceOperationUid}/validate-cfs:
    get:
      operationId: validateOperation
      parameters:
        - $ref: "#/components/parameters/instanceOperationUid"
      responses:
        "200": {description: The parameters are complete.}
  /instanceOperations/{instanceOperationUid}/run:
    post:
      operationId: runOperation
      parameters:
        - $ref: "#/components/parameters/instanceOperationUid"
      responses:
        "201": {description: The operation is queued.}
        "422": {description: Another operation of the instance has not ended.}
        "500": {description: The operation may have been queued all the same.}
  /instanceOperations/default/{svcOperationId}:
    get:
      operationId: getForm
      summary: The parameters of an operation, without an instance.
      parameters:
        - {name: svcOperationId, in: path, required: true, schema: {type: integer}}
        - $ref: "#/components/parameters/fields"
      responses:
        "200":
          description: The form.
          content: {application/json: {schema: {$ref: "#/components/schemas/FormAnswer"}}}
  /instanceOperationCfsParams:
    post:
      operationId: setParameter
      summary: Sets one parameter of an open operation, and checks it.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ParameterValue"}}}
      responses:
        "201": {description: The value is stored.}
  /resourceRealms/available:
    get:
      operationId: listRealms
      parameters:
        - {name: svcId, in: query, required: true, schema: {type: integer}}
      responses:
        "200":
          description: Where the service can run.
          content: {application/json: {schema: {$ref: "#/components/schemas/Realms"}}}
  /services/{serviceId}:
    get:
      operationId: getService
      summary: A service's operations. Seen only on the former base URL.
      parameters:
        - {name: serviceId, in: path, required: true, schema: {type: integer}}
      responses:
        "200":
          description: The service.
          content: {application/json: {schema: {$ref: "#/components/schemas/ServiceAnswer"}}}
  /serviceOperation/{svcOperationId}:
    get:
      operationId: getServiceOperation
      summary: The same as getForm. Seen only on the former base URL.
      parameters:
        - {name: svcOperationId, in: path, required: true, schema: {type: integer}}
      responses:
        "200":
          description: The form.
          content: {application/json: {schema: {$ref: "#/components/schemas/FormAnswer"}}}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: A JWT from the web console.}
  parameters:
    instanceUid: {name: instanceUid, in: path, required: true, schema: {type: string, format: uuid}}
    instanceOperationUid: {name: instanceOperationUid, in: path, required: true, schema: {type: string, format: uuid}}
    fields: {name: fields, in: query, description: "The properties to return, joined by commas.", schema: {type: string}}
  responses:
    Created:
      description: The last segment of Location is the new id.
      headers:
        Location: {schema: {type: string}}
  schemas:
    NewInstance:
      type: object
      required: [serviceId, displayName, descr]
      properties:
        serviceId: {type: integer}
        displayName: {type: string}
        descr: {type: string}
    InstancePage:
      type: object
      required: [results]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/Instance"}}
        total: {type: integer}
    InstanceAnswer:
      type: object
      required: [instance]
      properties:
        instance: {$ref: "#/components/schemas/Instance"}
    Instance:
      type: object
      required: [instanceUid, serviceId, displayName, explainedStatus, isDeleted, operationIsPending, operationIsInProgress, availableOperations]
      properties:
        instanceUid: {type: string, format: uuid}
        serviceId: {type: number, description: May come as a string.}
        displayName: {type: string}
        explainedStatus: {type: string, description: 'In any case: "not created", "running", "suspended", "deleted", and perhaps others.'}
        isCreated: {type: boolean, nullable: true}
        isDeleted: {type: boolean}
        operationIsPending: {type: boolean}
        operationIsInProgress: {type: boolean}
        availableOperations: {type: array, items: {$ref: "#/components/schemas/Offer"}}
        state: {$ref: "#/components/schemas/State"}
    Offer:
      type: object
      required: [svcOperationId, operation]
      properties:
        svcOperationId: {type: number}
        operation: {type: string}
    State:
      type: object
      nullable: true
      required: [params, out]
      properties:
        params: {type: object, description: "The live parameters, by code.", additionalProperties: true}
        out: {type: object, description: What the service reports., additionalProperties: true}
        vault: {$ref: "#/components/schemas/Vault"}
    Vault:
      type: object
      required: [url, userPath, fields]
      properties:
        url: {type: string}
        userPath: {type: string}
        fields: {type: array, items: {type: string}}
    NewOperation:
      type: object
      required: [instanceUid, operation]
      properties:
        instanceUid: {type: string, format: uuid}
        operation: {type: string}
        svcOperationId: {type: number}
    OperationAnswer:
      type: object
      required: [instanceOperation]
      properties:
        instanceOperation: {$ref: "#/components/schemas/Operation"}
    Operation:
      type: object
      required: [isPending, isInProgress, cfsParams]
      properties:
        instanceOperationUid: {type: string, format: uuid}
        instanceUid: {type: string, format: uuid}
        operation: {type: string}
        isPending: {type: boolean, description: Queued.}
        isInProgress: {type: boolean}
        dtFinish: {type: string, nullable: true, description: Set when the operation has ended.}
        isSuccessful: {type: boolean, nullable: true}
        errorLog: {type: string, nullable: true, description: "Why it failed, HTML-escaped."}
        duration: {type: number, nullable: true, description: Seconds.}
        cfsParams: {type: array, items: {$ref: "#/components/schemas/Parameter"}}
    FormAnswer:
      type: object
      required: [svcOperation]
      properties:
        svcOperation: {$ref: "#/components/schemas/Form"}
    Form:
      type: object
      required: [cfsParams]
      properties:
        svcOperationId: {type: number}
        operation: {type: string}
        cfsParams: {type: array, items: {$ref: "#/components/schemas/Parameter"}}
    Parameter:
      type: object
      required: [svcOperationCfsParamId, svcOperationCfsParam, isRequired, dataType, defaultValue, paramValue, dataDescriptor]
      properties:
        svcOperationCfsParamId: {type: number, description: It belongs to one operation.}
        svcOperationCfsParam: {type: string, description: The code.}
        label: {type: string}
        dataType: {type: string}
        isRequired: {type: boolean}
        defaultValue: {}
        paramValue: {description: "A default, and not the live value."}
        refSvcId: {type: number, nullable: true, description: The service whose instance the value names.}
        dataDescriptor: {type: object, description: The members of a group., additionalProperties: {$ref: "#/components/schemas/Member"}}
    Member:
      type: object
      required: [defaultValue]
      properties:
        svcOperationCfsSubparam: {type: string}
        dataType: {type: string}
        isRequired: {type: boolean}
        defaultValue: {}
    ParameterValue:
      type: object
      required: [instanceOperationUid, svcOperationCfsParamId, paramValue]
      properties:
        instanceOperationUid: {type: string, format: uuid}
        svcOperationCfsParamId: {type: number}
        paramValue: {type: string, description: "Always a string; a group is JSON text."}
    Realms:
      type: object
      required: [results]
      properties:
        results: {description: "Names joined by commas, or a list of them."}
    ServiceAnswer:
      type: object
      properties:
        svc:
          type: object
          properties:
            svcId: {type: integer}
            svcShort: {type: string}
            operations: {type: array, items: {$ref: "#/components/schemas/Offer"}}
