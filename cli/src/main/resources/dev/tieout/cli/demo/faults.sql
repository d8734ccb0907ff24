
-- The warehouse is a copy of the shop, made by a loader with four faults.
-- It dropped some cents.
UPDATE orders SET amount = floor(amount) WHERE id IN (3104, 3108, 3117);
-- It missed an update.
UPDATE orders SET status = 'paid' WHERE id = 5210;
-- It lost an order.
DELETE FROM orders WHERE id = 7342;
-- It kept an order that the shop deleted.
INSERT INTO orders VALUES (10001, 17, 'west', DATE '2026-01-08', 'placed', 49.90);
