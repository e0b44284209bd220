-- B-trees: inserting, indexing, updating and deleting.
create table item(id integer primary key, owner integer, label text, price real);
create index by_owner on item(owner, price);
with recursive n(i) as (select 1 union all select i + 1 from n where i < 300000)
insert into item select i, i * 7919 % 5003, printf('item %x', i * 2654435761 % 1000003), i % 1000 / 8.0 from n;
create index by_label on item(label);
update item set price = price * 2 where owner % 3 = 0;
delete from item where id % 4 = 0;
select count(*), sum(price), max(label) from item;
pragma integrity_check;
