CREATE TABLE admissions (
    order_id integer PRIMARY KEY REFERENCES orders,
    scanner text NOT NULL,
    scanned timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX ON orders (event);
