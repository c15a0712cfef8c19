CREATE TABLE events (
    id text PRIMARY KEY,
    venue text NOT NULL,
    title text NOT NULL,
    price integer NOT NULL CHECK (price >= 0)
);

CREATE TABLE orders (
    id integer GENERATED ALWAYS AS IDENTITY (START WITH 1001) PRIMARY KEY,
    event text NOT NULL REFERENCES events,
    email text NOT NULL,
    seats integer NOT NULL CHECK (seats BETWEEN 1 AND 10),
    amount integer NOT NULL,
    host text NOT NULL,
    placed timestamptz NOT NULL DEFAULT now()
);

-- An order that has been paid for.
CREATE TABLE sales (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    order_id integer NOT NULL UNIQUE REFERENCES orders,
    paid timestamptz NOT NULL DEFAULT now()
);
